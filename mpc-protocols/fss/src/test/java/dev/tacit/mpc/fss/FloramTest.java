package dev.tacit.mpc.fss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.kernel.Buffer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloramTest extends Pair {
    @ParameterizedTest
    @CsvSource({"1, 8", "10, 3", "300, 130"})
    void itActsAsAnArrayAcrossRefreshes(int size, int width) {
        Type type = Type.sint(width);
        Values first = values(type, size);
        List<BigInteger> plain = new ArrayList<>(first.toList());
        List<Shares> parts = Shares.split(first, 2);
        List<Floram> sides = both((session, me) -> new Floram(session, parts.get(me)));
        for (int step = 0; step < 24; step++) {
            // Few places, so that they are written again, and some that only look right in their low bits.
            int at = new int[] {0, size - 1, size / 2, size / 2, size, -1, 512}[random.nextInt(7)];
            boolean exists = at >= 0 && at < size;
            List<Shares> index = Shares.split(Values.of(Type.sint(12), at), 2);
            Values value = values(type, 1);
            List<Shares> written = Shares.split(value, 2);
            boolean writes = step % 3 != 2;
            List<Shares> old = both((session, me) -> writes
                    ? sides.get(me).write(index.get(me), written.get(me))
                    : sides.get(me).read(index.get(me)));
            assertThat(Shares.combine(old).get(0)).isEqualTo(exists ? plain.get(at) : BigInteger.ZERO);
            if (writes && exists) {
                plain.set(at, value.get(0));
            }
        }
        assertThat(Shares.combine(sides.stream().map(Floram::contents).toList()).toList())
                .isEqualTo(plain);
        sides.forEach(Floram::close);
    }

    @Test
    void batchesSeeEarlierWritesAndTheirResultsFeedPrograms() {
        Type type = Type.uint(32);
        List<Shares> parts =
                Shares.split(Values.of(type, LongStream.range(1000, 1500).toArray()), 2);
        List<Shares> seven = Shares.split(Values.of(type, 7), 2);
        List<Shares> written = Shares.split(Values.of(type, 1, 2, 3), 2);
        List<Shares> indices = Shares.split(Values.of(type, 499, 7, 7, 500, 8, 0), 2);
        Program sum = Program.build(
                p -> p.output("sum", p.inputShares("read", type, 6).sumLanes()));
        List<List<Shares>> results = both((session, me) -> {
            try (Floram memory = new Floram(session, parts.get(me))) {
                memory.write(seven.get(me), seven.get(me));
                Shares old = me == 1
                        ? memory.writeAt(new int[] {499, 7, 0}, written.get(me))
                        : memory.writeAtPeers(written.get(me));
                Shares read = memory.read(indices.get(me));
                assertThat(session.run(sum, Inputs.of("read", read)).getLong("sum"))
                        .isEqualTo(1016);
                return List.of(old, read, me == 0 ? memory.readAt(0, 1) : memory.readAtPeers(2));
            }
        });
        assertThat(IntStream.range(0, 3)
                        .mapToObj(i -> Shares.combine(List.of(
                                        results.get(0).get(i), results.get(1).get(i)))
                                .toLongs()))
                .containsExactly(new long[] {1499, 7, 1000}, new long[] {1, 2, 2, 0, 1008, 3}, new long[] {3, 1001});
    }

    @Test
    void aTableThatItsOwnerMaskedIsReadByIndexOrByAClientsKeys() {
        Type type = Type.uint(300);
        Values plain = values(type, 1000);
        List<byte[]> keys = List.of(bytes(16), bytes(16));
        try (Buffer rows = Buffer.copyOf(Blocks.of(plain))) {
            keys.forEach(key -> MaskedTable.mask(KERNEL, key, type, 0, rows));
            List<MaskedTable> tables =
                    keys.stream().map(key -> new MaskedTable(type, rows, key)).toList();
            List<Shares> indices = Shares.split(Values.of(Type.uint(10), 999, 3), 2);
            List<DpfKeys> queries = Dpf.bits(1000).generate(KERNEL, 999, 3);
            Program open = Program.build(p -> p.output(
                    "rows",
                    MaskedTable.unmask(
                            p.inputShares("masked", type, 2),
                            p.inputShares("numbers", Type.uint(10), 2),
                            List.of(
                                    p.input("key0", Party.of(0), MaskedTable.KEY),
                                    p.input("key1", Party.of(1), MaskedTable.KEY)))));
            List<BigInteger> want = List.of(plain.get(999), plain.get(3));
            assertThat(Shares.combine(both((session, me) -> tables.get(me).read(session, indices.get(me))))
                            .toList())
                    .isEqualTo(want);
            assertThat(both((session, me) -> session.run(
                                    open,
                                    Inputs.of("key" + me, tables.get(me).key())
                                            .and("numbers", indices.get(me))
                                            .and(
                                                    "masked",
                                                    Pairing.shares(
                                                            session,
                                                            tables.get(me).select(KERNEL, queries.get(me)))))
                            .get("rows")
                            .toList()))
                    .containsOnly(want);
        }
    }

    @Test
    void theTrafficDoesNotDependOnTheIndexAndAClosedMemoryIsRefused() {
        List<Shares> parts = Shares.split(values(Type.uint(8), 300), 2);
        List<Shares> value = Shares.split(values(Type.uint(8), 1), 2);
        Set<List<Long>> traffic = new HashSet<>();
        for (int at : new int[] {0, 299, 1000}) {
            List<Shares> index = Shares.split(Values.of(Type.uint(10), at), 2);
            traffic.add(both((session, me) -> {
                long before = session.traffic().sent();
                Floram memory = new Floram(session, parts.get(me));
                memory.write(index.get(me), value.get(me));
                memory.read(index.get(me));
                memory.close();
                assertThatThrownBy(memory::contents).isInstanceOf(IllegalStateException.class);
                return session.traffic().sent() - before;
            }));
        }
        assertThat(traffic).hasSize(1);
    }

    @Test
    void twoPartiesThatBothClaimTheIndicesAreToldSo() {
        List<Shares> parts = Shares.split(values(Type.BIT, 4), 2);
        assertThatThrownBy(() -> Loopback.run(2, session -> {
                    try (Floram memory =
                            new Floram(session, parts.get(session.me().index()))) {
                        return memory.readAt(1);
                    }
                }))
                .isInstanceOf(PeerException.class)
                .hasMessageContaining("something other than a read");
    }
}
