package dev.tacit.mpc.fss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.fss.internal.SilentSource;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrelationsTest extends Pair {
    @Test
    void voleHoldsAcrossARenewalAndIsDense() {
        int count = 900_000;
        try (Buffer v = Buffer.allocate(16 * count);
                Buffer u = Buffer.allocate(16 * count);
                Buffer w = Buffer.allocate(16 * count)) {
            List<Vole> sides = both((session, me) -> me == 0 ? new Vole.Sender(session) : new Vole.Receiver(session));
            Vole.Sender sender = (Vole.Sender) sides.get(0);
            long before = sent(sessions);
            for (UnaryOperator<Buffer> part :
                    List.<UnaryOperator<Buffer>>of(all -> all.slice(0, 16), all -> all.from(16))) {
                both((session, me) -> me == 0
                        ? part.apply(v).filledBy(sender::next)
                        : part.apply(u)
                                .filledBy(factors -> ((Vole.Receiver) sides.get(1)).next(factors, part.apply(w))));
            }
            assertThat(sent(sessions) - before).isLessThan(count / 4);
            assertThat(IntStream.iterate(0, i -> i < count, i -> i + 31))
                    .allMatch(i -> Gf128.read(w, i)
                            .equals(Gf128.read(v, i).plus(Gf128.read(u, i).times(sender.delta()))));
            assertThat(IntStream.range(0, count)
                            .mapToLong(i -> u.getLong(16 * i))
                            .sorted()
                            .distinct()
                            .count())
                    .isEqualTo(count);
            assertThat(sender.delta().high())
                    .isNotEqualTo(Blocks.words(sessions.get(0).ots(Party.of(1)).delta())
                            .getLong(8));
            sides.forEach(Vole::close);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iknp", "softspoken", "silent"})
    void everySourceGivesFreshCorrelatedOtsAtItsStatedCostInAnyOrderOfStreams(String source) {
        Options options = Options.defaults().withSetting("ot", source);
        List<Session> pair = Loopback.open(2, options);
        for (int count : new int[] {1, 937, 8193, 1_700_000}) {
            int sender = count % 2;
            byte[] delta = pair.get(sender).ots(Party.of(1 - sender)).delta();
            long before = sent(pair);
            try (Buffer q = Buffer.allocate(16 * (count + 8));
                    Buffer t = Buffer.allocate(q.length());
                    Buffer choices = Buffer.allocate(1 + Kernel.rowBytes(count))) {
                both(pair, (session, me) -> {
                    Party peer = Party.of(1 - me);
                    CorrelatedOts ots = session.ots(peer);
                    for (int stream : me == sender == ots.senderSpeaks() ? new int[] {0, 1} : new int[] {1, 0}) {
                        Channel channel = session.channel(peer, "stream " + stream);
                        if (me == sender) {
                            ots.sendRandom(channel, stream == 0 ? q.slice(0, 128) : q.from(128));
                        } else {
                            ots.receiveRandom(
                                    channel,
                                    stream == 0 ? choices.slice(0, 1) : choices.from(1),
                                    stream == 0 ? t.slice(0, 128) : t.from(128));
                        }
                    }
                    return me;
                });
                OtSource plugin = OtSource.of(options).orElseThrow();
                assertThat(sent(pair) - before).isEqualTo(plugin.bytes(8) + plugin.bytes(count));
                assertThat(BitSet.valueOf(choices.toByteArray()).cardinality() - count / 2.0)
                        .isBetween(-16 - 4 * Math.sqrt(count), 16 + 4 * Math.sqrt(count));
                assertThat(LongStream.range(0, count + 8)
                                .map(i -> q.getLong(16 * (int) i))
                                .sorted()
                                .distinct()
                                .count())
                        .isEqualTo(count + 8);
                assertCorrelated(q, t, choices, delta);
            }
        }
        pair.forEach(Session::close);
    }

    @Test
    void silentOtsTakeChosenBitsAndWorkBetweenKernels() {
        List<Session> pair = Loopback.open(2, Options.defaults());
        try (Buffer q = Buffer.allocate(16 * 20_003);
                Buffer t = Buffer.allocate(q.length());
                Buffer choices = Buffer.copyOf(bytes(2501))) {
            List<byte[]> deltas = both(pair, (session, me) -> {
                Channel channel = session.channel(Party.of(1 - me), "ots");
                CorrelatedOts ots = new SilentSource().connect(channel, me == 0, me == 0 ? KERNEL : Kernel.java());
                if (me == 0) {
                    ots.send(channel, q);
                } else {
                    ots.receive(channel, choices, t);
                }
                ots.close();
                return ots.delta();
            });
            assertCorrelated(q, t, choices, deltas.get(0));
        }
        pair.forEach(Session::close);
    }

    @Test
    void gmwOverSilentOtSendsUnderAByteForAnAnd() {
        Program ands = Program.build(p -> p.outputShares(
                        "z",
                        p.repeat(
                                100,
                                p.inputShares("x", Type.uint(2), 100_000),
                                x -> SecretInt.concat(
                                        List.of(x.bit(0).and(x.bit(1)), x.bit(0).xor(x.bit(1)))))))
                .in(Gmw.SHARING);
        Cost cost = ands.cost(2, Options.defaults().withSetting("ot", "silent"));
        assertThat(cost.andGates()).isEqualTo(10_000_000);
        assertThat(cost.bytes()).isLessThan(8_300_000);
    }

    @Test
    void aPeerThatLeavesDuringTheSetupOfVoleLeavesNoBufferBehind() {
        long before = Buffer.inUse();
        assertThatThrownBy(() -> Loopback.run(
                        2,
                        session -> session.me().index() == 0
                                ? new Vole.Sender(session)
                                : Pairing.agree(session, "VOLE from " + Party.of(0))))
                .isInstanceOf(PeerException.class);
        assertThat(Buffer.inUse()).isEqualTo(before);
    }

    private static void assertCorrelated(Buffer q, Buffer t, Buffer choices, byte[] delta) {
        try (Buffer offset = Buffer.copyOf(delta)) {
            Kernel.java().addSelected(choices, offset, q, 16);
        }
        assertThat(q.asByteBuffer().mismatch(t.asByteBuffer())).isNegative();
    }

    private static long sent(List<Session> pair) {
        return pair.stream().mapToLong(session -> session.traffic().sent()).sum();
    }
}
