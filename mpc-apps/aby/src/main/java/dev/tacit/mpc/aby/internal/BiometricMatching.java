package dev.tacit.mpc.aby.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.library.Lanes;
import dev.tacit.mpc.yao.Yao;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The least squared Euclidean distance from a sample to the points of a database: distances in arithmetic sharing and
 * their minimum in Yao (Demmler, Schneider and Zohner, ABY, NDSS 2015, section VI-C).
 *
 * <p>The sample's owner learns that distance, and not which point has it. Both learn the number of points, the names of
 * the dimensions and the bound on the coordinates. The database's owner learns nothing else.
 *
 * <p>The paper squares every difference. Here a distance is |s|^2 - 2 s.c + |c|^2, each party squaring its own points
 * in the clear, which leaves one matrix product.
 */
final class BiometricMatching {
    static final Party DATABASE = Party.of(0);
    static final Party SAMPLE = Party.of(1);
    static final String DISTANCE = "distance";

    private BiometricMatching() {}

    /** Returns the type that holds every distance. Intermediate values may wrap in it, and the distance stays exact. */
    static Type distanceType(int dimensions, long bound) {
        int width = BigInteger.valueOf(bound)
                .shiftLeft(1)
                .pow(2)
                .multiply(BigInteger.valueOf(dimensions))
                .bitLength();
        checkArgument(
                width <= Long.SIZE,
                "distances in %s dimensions could need %s bits, and the limit is 64; lower --max-coordinate",
                dimensions,
                width);
        return Type.uint(width);
    }

    /** Plays either role. */
    static Outputs play(Session session, Points own, long bound) {
        int dimensions = own.dimensions().size();
        List<List<String>> names = Announcements.names(session, "dimensions", own.dimensions(), Points.MAX_DIMENSIONS);
        checkArgument(
                names.get(0).equals(names.get(1)),
                "the database has the columns %s, and the sample has %s; give both the same",
                names.get(DATABASE.index()),
                names.get(SAMPLE.index()));
        int points = Announcements.counts(session, "points", own.count(), Points.maxPoints(dimensions))
                .get(DATABASE.index());
        if (points == 0) {
            throw session.channel(DATABASE, "points").reject("announced an empty database");
        }
        Type type = distanceType(dimensions, bound);
        String role = session.me().equals(DATABASE) ? "database" : "sample";
        return session.run(
                program(points, dimensions, type),
                Inputs.of(role, wrapped(type, own.coordinates()))
                        .and(role + "Norms", wrapped(type, own.squaredNorms())));
    }

    private static Program program(int points, int dimensions, Type type) {
        return Program.build(p -> {
            SecretInt database =
                    p.input("database", DATABASE, type, points * dimensions).in(Arithmetic.SHARING);
            SecretInt databaseNorms =
                    p.input("databaseNorms", DATABASE, type, points).in(Arithmetic.SHARING);
            SecretInt sample = p.input("sample", SAMPLE, type, dimensions).in(Arithmetic.SHARING);
            SecretInt sampleNorm = p.input("sampleNorms", SAMPLE, type).in(Arithmetic.SHARING);
            SecretInt products = database.matrixProduct(sample, points, dimensions, 1);
            SecretInt distances = databaseNorms.add(sampleNorm).subtract(products.shiftLeft(1));
            p.output(DISTANCE, Lanes.min(distances.in(Yao.SHARING)), SAMPLE);
        });
    }

    private static Values wrapped(Type type, long[] numbers) {
        return Values.of(
                type,
                LongStream.of(numbers)
                        .mapToObj(BigInteger::valueOf)
                        .map(type::wrap)
                        .toList());
    }
}
