package dev.tacit.mpc.sixpack.internal.protocol;

import static dev.tacit.mpc.sixpack.internal.protocol.TappedExchange.ROSTER;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.testkit.Relay;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Members 0 and 1 announce the same prefixes in two worlds that differ in every secret. */
class PrivacyTest {
    private static final List<Prefix> PREFIXES = IntStream.range(0, 200)
            .mapToObj(i -> Prefix.parse("10.0." + i + ".0/24"))
            .toList();
    private static final long MARKER = 0xfa56ea77L;
    private static final int DENIED = 3;

    // The positions of messages on a member's link, which starts with a greeting each way.
    private static final int ANNOUNCEMENTS = 1;
    private static final int RANKS = 1;
    private static final int FIRST_KEYS = 1;
    private static final int SECOND_KEYS = 2;
    private static final int WINNERS = 3;

    private record World(List<MemberProxy> members, List<List<byte[]>> messages) {
        /** The shares end a message, with so many bytes for each prefix. */
        byte[] sent(int member, int server, int position, int bytes) {
            return tail(messages.get(2 * (2 * member + server)).get(position), bytes);
        }

        byte[] received(int member, int server, int position, int bytes) {
            return tail(messages.get(2 * (2 * member + server) + 1).get(position), bytes);
        }

        byte[] combined(int member, int position, int bytes) {
            return XorShares.combine(received(member, 0, position, bytes), received(member, 1, position, bytes));
        }

        List<Offer> offers(int member) {
            return members.get(member).offers(ROSTER.get(member), PREFIXES.get(0));
        }

        static byte[] tail(byte[] message, int bytes) {
            return Arrays.copyOfRange(message, message.length - bytes * PREFIXES.size(), message.length);
        }

        /** Of the members' links. Between the servers, setup is prepared whenever there is a pause. */
        List<List<Integer>> sizes() {
            return messages.stream()
                    .limit(16)
                    .map(all -> all.stream().map(message -> message.length).toList())
                    .toList();
        }
    }

    private static World open;
    private static World guarded;

    @BeforeAll
    static void runBothWorlds() {
        open = run("64501", List.of(), (from, prefix, route) -> 7, Map.of());
        guarded = runGuarded();
    }

    @Test
    void theWorldsEndDifferently() {
        assertThat(open.offers(2)).map(Offer::held).containsExactly(true, false);
        assertThat(guarded.offers(2)).map(Offer::held).containsExactly(false, true);
        assertThat(open.offers(DENIED)).allMatch(offer -> offer.path().isPresent());
        assertThat(guarded.offers(DENIED))
                .containsExactly(
                        new Offer(ROSTER.get(0), Optional.empty(), 0, false),
                        new Offer(ROSTER.get(1), Optional.empty(), 0, false));
    }

    @Test
    void everyMembersLinkCarriesTheSameSizesWhateverThePathsPoliciesRanksAndPorts() {
        assertThat(guarded.sizes()).hasSize(16).noneMatch(List::isEmpty).isEqualTo(open.sizes());
    }

    @Test
    void aDeniedMemberLooksLikeAnAllowedOne() {
        assertThat(guarded.sizes().get(4 * DENIED).get(RANKS))
                .isEqualTo(guarded.sizes().get(8).get(RANKS));
        assertThat(guarded.sizes().get(4 * DENIED + 1).subList(0, WINNERS + 1))
                .isEqualTo(guarded.sizes().get(9).subList(0, WINNERS + 1));
    }

    @Test
    void noLinkCarriesAPathOrAKey() {
        byte[] key = Arrays.copyOf(
                XorShares.combine(guarded.sent(0, 0, ANNOUNCEMENTS, 17), guarded.sent(0, 1, ANNOUNCEMENTS, 17)), 16);
        assertThat(guarded.combined(2, FIRST_KEYS, 16)).startsWith(key);
        for (byte[] secret : List.of(
                Longs.toByteArray(MARKER << 32 | MARKER),
                Long.toString(MARKER).getBytes(StandardCharsets.US_ASCII),
                key)) {

            assertThat(guarded.messages())
                    .allSatisfy(all -> assertThat(all).noneMatch(message -> Bytes.indexOf(message, secret) >= 0));
        }
    }

    @Test
    void aDeniedMemberGetsOnlyTheDummyKeyAndNoWinner() {
        assertThat(guarded.combined(DENIED, FIRST_KEYS, 16)).containsOnly(0);
        assertThat(guarded.combined(DENIED, SECOND_KEYS, 16)).containsOnly(0);
        assertThat(guarded.combined(DENIED, WINNERS, 2)).containsOnly(0);
        assertThat(open.combined(DENIED, WINNERS, 2)).startsWith(1, 0, 1, 0);
    }

    @Test
    void eachServersSharesLookUniformAndAreFresh() {
        World again = runGuarded();
        for (int server = 0; server < 2; server++) {
            List<Function<World, byte[]>> views = views(server);
            for (Function<World, byte[]> view : views) {
                byte[] share = view.apply(guarded);
                // Seven standard deviations of the number of ones.
                assertThat((double) BitSet.valueOf(share).cardinality())
                        .isBetween(
                                4.0 * share.length - 7 * Math.sqrt(2.0 * share.length),
                                4.0 * share.length + 7 * Math.sqrt(2.0 * share.length));
                assertThat(view.apply(again)).isNotEqualTo(share);
            }
        }
    }

    /** Shares of secrets that are all zeros, and those of keys and policies. */
    private static List<Function<World, byte[]>> views(int server) {
        return List.of(
                world -> world.sent(0, server, ANNOUNCEMENTS, 17),
                world -> world.sent(DENIED, server, RANKS, 2),
                world -> world.received(DENIED, server, FIRST_KEYS, 16),
                world -> world.received(DENIED, server, WINNERS, 2));
    }

    /** One member speaks at a time, so that both worlds cut the same batches. */
    private static MemberProxy play(
            TappedExchange exchange, int member, List<Change> changes, Ranking ranking, CyclicBarrier turns) {
        Queue<Change> pending = new ArrayDeque<>();
        try (Uplink servers = exchange.dial(member)) {
            MemberProxy proxy = new MemberProxy(
                    servers,
                    ROSTER.get(member).party(),
                    own -> Router.of(pending, ranking),
                    decided -> {},
                    TappedExchange.OPTIONS.kernel());
            for (int speaker = 0; speaker < ROSTER.size(); speaker++) {
                turns.await();
                if (speaker == member) {
                    pending.addAll(changes);
                    pending.add(new Change.Settled());
                    proxy.submit();
                }
                while (!proxy.isSettled(ROSTER.get(speaker).address()) || !proxy.isDecided(PREFIXES.get(0))) {
                    proxy.receive();
                }
            }
            while (!proxy.isComplete()) {
                proxy.receive();
            }
            return proxy;
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new IllegalStateException(e);
        }
    }

    private static World runGuarded() {
        return run(
                "64501 " + (MARKER + " ").repeat(60),
                List.of(new Community.Standard(0, ROSTER.get(DENIED).asn())),
                Ranking.shortestPathExcept(Map.of()),
                Map.of(ROSTER.get(1).address(), 15));
    }

    private static World run(String path, List<Community> communities, Ranking ranking, Map<Address, Integer> ports) {
        List<Change> changes = PREFIXES.stream()
                .<Change>map(prefix ->
                        new Change.Announce(prefix, Route.of(AsPath.parse(path)), ExportPolicy.of(communities, 64496)))
                .toList();
        try (TappedExchange exchange = new TappedExchange()) {
            CyclicBarrier turns = new CyclicBarrier(ROSTER.size());
            List<MemberProxy> members =
                    exchange.run(ports, i -> play(exchange, i, i < 2 ? changes : List.of(), ranking, turns));
            return new World(
                    members,
                    exchange.links().stream()
                            .flatMap(link -> Stream.of(link.messages(true), link.messages(false)))
                            .map(all -> all.stream().map(Relay.Message::bytes).toList())
                            .toList());
        }
    }
}
