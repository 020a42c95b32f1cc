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
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Source selection (section 3.1): of the peers that have the customer's content, the one with most bandwidth. */
record P2pMarket(int bits) implements Market {
    /** The paper's width. */
    static final int DEFAULT_BITS = 16;

    /** Returns the request of a customer whose content is at these peers, and reports how many of them nobody offers. */
    static Request wanting(List<String> peers, IntConsumer unknown) {
        Set<String> wanted = peers.stream().map(Names::key).collect(Collectors.toSet());
        return catalog -> {
            long[] flags = catalog.resources().stream()
                    .mapToLong(name -> wanted.contains(Names.key(name)) ? 1 : 0)
                    .toArray();
            unknown.accept(wanted.size() - (int) LongStream.of(flags).sum());
            return Inputs.of("wanted", flags);
        };
    }

    @Override
    public List<Column> columns() {
        return List.of(new Column("bandwidth", Type.uint(bits)));
    }

    @Override
    public List<BigInteger> values(CsvRow row) {
        long max = (1L << bits) - 1;
        if (row.decimal("bandwidth").compareTo(BigDecimal.valueOf(max)) > 0) {
            throw row.error("bandwidth is over " + max + "; use a larger unit, or raise --bandwidth-bits");
        }
        return List.of(BigInteger.valueOf(row.integer("bandwidth", 0, max)));
    }

    @Override
    public Scores score(ProgramBuilder p, List<SecretInt> offers, Party customer) {
        SecretInt bandwidth = offers.get(0);
        return new Scores(p.input("wanted", customer, Type.BIT, bandwidth.lanes()), Optional.of(bandwidth));
    }
}
