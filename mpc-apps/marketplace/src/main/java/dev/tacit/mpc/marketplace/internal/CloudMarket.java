package dev.tacit.mpc.marketplace.internal;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.internal.CsvRow;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Cloud packages (section 3.2): of those that meet the customer's least quality and budget, the cheapest or the best.
 * Qualities and prices are counted in millionths, so decimals compare exactly.
 */
record CloudMarket(Problem problem) implements Market {
    static final BigDecimal MAX_AMOUNT = new BigDecimal("999999999.999999");

    private static final int DECIMALS = MAX_AMOUNT.scale();
    private static final Type AMOUNT = Type.uint(MAX_AMOUNT.unscaledValue().bitLength());
    private static final String RANGE =
            " must be a number from 0 to " + MAX_AMOUNT + ", with at most " + DECIMALS + " decimals";

    static Request needing(BigDecimal minQuality, BigDecimal budget) {
        Inputs inputs = Inputs.of(
                        "minQuality",
                        millionths(minQuality).orElseThrow(() -> new IllegalArgumentException("--min-quality" + RANGE)))
                .and("budget", millionths(budget).orElseThrow(() -> new IllegalArgumentException("--budget" + RANGE)));
        return catalog -> inputs;
    }

    static Offer offer(String resource, String quality, String price) {
        return Offer.of(
                resource,
                Stream.of(quality, price)
                        .mapToLong(amount ->
                                millionths(new BigDecimal(amount)).orElseThrow().longValueExact())
                        .toArray());
    }

    @Override
    public List<Column> columns() {
        return List.of(new Column("quality", AMOUNT), new Column("price", AMOUNT));
    }

    @Override
    public List<BigInteger> values(CsvRow row) {
        return columns().stream()
                .map(column ->
                        millionths(row.decimal(column.name())).orElseThrow(() -> row.error(column.name() + RANGE)))
                .toList();
    }

    @Override
    public Scores score(ProgramBuilder p, List<SecretInt> offers, Party customer) {
        SecretInt quality = offers.get(0);
        SecretInt price = offers.get(1);
        SecretInt fits = quality.atLeast(p.input("minQuality", customer, AMOUNT))
                .and(price.atMost(p.input("budget", customer, AMOUNT)));
        return new Scores(fits, Optional.of(problem == Problem.CHEAPEST ? price.not() : quality));
    }

    private static Optional<BigInteger> millionths(BigDecimal amount) {
        return Optional.of(amount.stripTrailingZeros())
                .filter(exact -> exact.signum() >= 0 && exact.scale() <= DECIMALS && exact.compareTo(MAX_AMOUNT) <= 0)
                .map(exact -> exact.movePointRight(DECIMALS).toBigIntegerExact());
    }
}
