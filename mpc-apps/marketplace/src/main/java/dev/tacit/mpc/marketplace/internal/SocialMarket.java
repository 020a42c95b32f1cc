package dev.tacit.mpc.marketplace.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.internal.CsvRow;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A mobile social network (section 3.3): among the users within the customer's radius, all who have every one of its
 * interests, the closest of those, or the one who has most of them. Distances are Euclidean on a plane, and exact.
 */
record SocialMarket(Problem problem, Topics topics) implements Market {
    /** Any UTM coordinate in metres fits. */
    private static final long MAX_COORDINATE = 16_000_000;

    /** Longer than the plane's diagonal. */
    private static final long MAX_RADIUS = 3 * MAX_COORDINATE;

    private static final Type COORDINATE =
            Type.sint(BigInteger.valueOf(MAX_COORDINATE).bitLength() + 1);
    private static final Type DIFFERENCE = Type.sint(COORDINATE.width() + 1);
    private static final Type SQUARED =
            Type.uint(BigInteger.valueOf(MAX_RADIUS).pow(2).bitLength());

    Request near(long x, long y, long radius, String interests) {
        checkArgument(
                LongStream.of(x, y).allMatch(at -> at >= -MAX_COORDINATE && at <= MAX_COORDINATE),
                "--at must lie from -%s to %s",
                MAX_COORDINATE,
                MAX_COORDINATE);
        checkArgument(radius >= 0 && radius <= MAX_RADIUS, "--within must lie from 0 to %s", MAX_RADIUS);
        Inputs inputs = Inputs.of("x", x)
                .and("y", y)
                .and("squaredRadius", radius * radius)
                .and(
                        "interests",
                        topics.bits(interests)
                                .orElseThrow(() -> new IllegalArgumentException(
                                        "--interests names one that is not among --topics")));
        return catalog -> inputs;
    }

    Offer user(String name, long x, long y, String interests) {
        return Offer.of(name, x, y, topics.bits(interests).orElseThrow().longValueExact());
    }

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("x", COORDINATE), new Column("y", COORDINATE), new Column("interests", topics.type()));
    }

    @Override
    public List<BigInteger> values(CsvRow row) {
        return List.of(
                BigInteger.valueOf(row.integer("x", -MAX_COORDINATE, MAX_COORDINATE)),
                BigInteger.valueOf(row.integer("y", -MAX_COORDINATE, MAX_COORDINATE)),
                topics.bits(row.optional("interests").orElse(""))
                        .orElseThrow(() -> row.error("interests names one that is not among --topics")));
    }

    @Override
    public Scores score(ProgramBuilder p, List<SecretInt> offers, Party customer) {
        SecretInt distance = squaredGap(offers.get(0), p.input("x", customer, COORDINATE))
                .add(squaredGap(offers.get(1), p.input("y", customer, COORDINATE)));
        SecretInt near = distance.atMost(p.input("squaredRadius", customer, SQUARED));
        SecretInt wanted = p.input("interests", customer, topics.type());
        SecretInt shared = offers.get(2).and(wanted);
        if (problem == Problem.BEST_MATCH) {
            return new Scores(near, Optional.of(shared.bitCount()));
        }
        return new Scores(
                near.and(shared.equalTo(wanted)),
                problem == Problem.CLOSEST_MATCH ? Optional.of(distance.not()) : Optional.empty());
    }

    /** Without its sign the gap widens with zeros, which the compiler leaves out of the square. */
    private static SecretInt squaredGap(SecretInt a, SecretInt b) {
        return a.to(DIFFERENCE)
                .subtract(b.to(DIFFERENCE))
                .abs()
                .bits(0, COORDINATE.width())
                .to(SQUARED)
                .square();
    }
}
