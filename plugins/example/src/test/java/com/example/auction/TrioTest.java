package com.example.auction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.Relay;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrioTest {
    private static final int LANES = 77;
    private static final Type WORD = Type.uint(16);

    private static final Program MIXED = Program.build(p -> {
                SecretInt a = p.input("x0", Party.of(0), WORD, LANES);
                SecretInt b = p.input("x1", Party.of(1), WORD, LANES);
                SecretInt c = p.input("x2", Party.of(2), WORD, LANES);
                p.output(
                        "y", a.lessThan(b).select(a.multiply(c).add(7), b.xor(c).not()));
                p.output("sum", a.and(b).sumLanes());
            })
            .in(Plugins.named(Sharing.class, "trio"));

    @Test
    void resultsAndTrafficAreThoseOfPlainEvaluationAndThePrediction() {
        Random random = new Random(1);
        List<long[]> own = Stream.generate(() -> random.longs(LANES, 0, 1 << 16).toArray())
                .limit(3)
                .toList();
        Outputs want =
                MIXED.evaluate(Inputs.of("x0", own.get(0)).and("x1", own.get(1)).and("x2", own.get(2)));
        List<Outputs> got = Loopback.run(
                3,
                session -> session.run(
                        MIXED,
                        Inputs.of(
                                "x" + session.me().index(), own.get(session.me().index()))));
        assertThat(got).allSatisfy(outputs -> {
            assertThat(outputs.get("y").toList()).isEqualTo(want.get("y").toList());
            assertThat(outputs.getLong("sum")).isEqualTo(want.getLong("sum"));
        });
        assertThat(got.stream().mapToLong(outputs -> outputs.stats().bytes()).sum())
                .isEqualTo(MIXED.cost(3).bytes());
    }

    @Test
    void whatAPartyPassesOnLooksUniformAndIsFreshEvenIfAllInputsAreZero() {
        List<byte[]> runs = List.of(lastPartysLongestMessage(), lastPartysLongestMessage());
        assertThat(runs.get(0)).hasSameSizeAs(runs.get(1)).isNotEqualTo(runs.get(1));
        int bits = 8 * runs.get(0).length;
        assertThat(bits).isGreaterThanOrEqualTo(1 << 16);
        assertThat(BitSet.valueOf(runs.get(0)).cardinality()).isBetween(bits * 48 / 100, bits * 52 / 100);
    }

    @ParameterizedTest
    @CsvSource({"2, at least 3", "4, at most 3"})
    void otherNumbersOfPartiesAreRefused(int parties, String complaint) {
        Program square = Program.build(
                        p -> p.output("y", p.input("x", Party.of(0), WORD).square()))
                .in(new Trio());
        assertThatThrownBy(() -> square.cost(parties))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @CsvSource({"30, 50, 40, 1, 40", "9, 9, 1, 0, 9", "0, 0, 999999999, 2, 0"})
    void theHighestBidWinsAtTheSecondHighest(long first, long second, long third, long winner, long price) {
        long[] bids = {first, second, third};
        assertThat(Loopback.run(
                        3,
                        session -> session.run(
                                AuctionApp.AUCTION,
                                Inputs.of(
                                        "bid" + session.me().index(),
                                        bids[session.me().index()]))))
                .allMatch(sale -> sale.getLong("winner") == winner && sale.getLong("price") == price);
    }

    /** Taps the link from party 2 to party 0, on which a layer of ANDs is by far the longest message. */
    private static byte[] lastPartysLongestMessage() {
        int lanes = 1 << 15;
        Program and = Program.build(p -> p.output(
                        "y",
                        p.input("a", Party.of(2), Type.BIT, lanes).and(p.input("b", Party.of(2), Type.BIT, lanes)),
                        Party.of(2)))
                .in(new Trio());
        Inputs zeros = Inputs.of("a", new long[lanes]).and("b", new long[lanes]);
        List<Identity> identities =
                Stream.of("a", "b", "c").map(Identity::generate).toList();
        List<Peer> peers = IntStream.range(0, 3)
                .mapToObj(i -> Peer.of("p" + i, identities.get(i).certificate()))
                .toList();
        Options options = Options.defaults().withInsecurePlaintext();
        InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Listener first = Listener.bind(any, identities.get(0), peers.subList(1, 3), options);
                Listener second = Listener.bind(any, identities.get(1), peers.subList(2, 3), options);
                Relay tap = new Relay(first.address())) {
            Function<InetSocketAddress, Network> through = address ->
                    Network.of(List.of(peers.get(0).at(address), peers.get(1).at(second.address()), peers.get(2)));
            Loopback.runRoles(List.<Supplier<Outputs>>of(
                    () -> run(first.join(through.apply(first.address())), and, Inputs.none()),
                    () -> run(second.join(through.apply(first.address())), and, Inputs.none()),
                    () -> run(Session.open(through.apply(tap.address()), identities.get(2), options), and, zeros)));
            return tap.messages(true).stream()
                    .map(Relay.Message::bytes)
                    .max(Comparator.comparing(bytes -> bytes.length))
                    .orElseThrow();
        }
    }

    private static Outputs run(Session session, Program program, Inputs inputs) {
        try (session) {
            return session.run(program, inputs);
        }
    }
}
