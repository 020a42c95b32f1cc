package dev.tacit.mpc.sixpack.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two servers that go on serving, with proxies that the test moves one message at a time. */
class RouteServerTest {
    // The last two are one party.
    private static final Roster ROSTER = new Roster(IntStream.range(0, 5)
            .mapToObj(i ->
                    new Member(Address.parse("192.0.2." + i), 64500 + i, "p" + Math.min(i, 3), i == 2 ? 3 : 10_000))
            .toList());
    private static final Options OPTIONS = Options.defaults();

    private final List<Identity> identities = Stream.of("p0", "p1", "p2", "p3", "first", "second")
            .map(Identity::generate)
            .toList();
    private final List<Queue<Change>> changes =
            Stream.<Queue<Change>>generate(ArrayDeque::new).limit(5).toList();
    private final BlockingQueue<String> departures = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();
    private Network servers;

    @BeforeEach
    void serve() {
        List<Peer> peers = identities.stream()
                .map(id -> Peer.of(id.toString(), id.certificate()))
                .toList();
        List<Listener> listeners = IntStream.of(4, 5)
                .mapToObj(i -> Listener.bind(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), identities.get(i), peers, OPTIONS))
                .toList();
        opened.addAll(listeners);
        servers = Network.of(List.of(
                peers.get(4).at(listeners.get(0).address()),
                peers.get(5).at(listeners.get(1).address())));
        listeners.forEach(listener -> threads.submit(() -> serve(listener, Network.of(peers))));
    }

    @AfterEach
    void stop() throws Exception {
        threads.shutdownNow();
        assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void aStalledMemberAndAnAbsentOneDelayNobodyAndLaterGetTheWholeTable() {
        MemberProxy stalled = join(2);
        MemberProxy first = join(0);
        MemberProxy second = join(1);
        for (int i = 0; i < 3000; i++) {
            announce(0, i, "1 1", 64503);
        }
        pump(first, 0);
        for (int i = 0; i < 3000; i++) {
            announce(1, i, i % 2 == 0 ? "2" : "2 2 2", 0);
        }
        changes.get(1).add(new Change.Withdraw(prefix(0)));
        pump(second, 1);
        pump(first, 1);
        assertThat(held(first, 0, 2)).containsExactly("2");

        MemberProxy late = join(3);
        for (MemberProxy proxy : List.of(stalled, late)) {
            pump(proxy, 1);
            assertThat(proxy.prefixes()).hasSize(3000);
        }
        for (int i = 1; i < 3000; i++) {
            assertThat(held(stalled, 2, i)).containsExactly(i % 2 == 0 ? "2" : "1 1");
            assertThat(held(late, 4, i)).containsExactly(i % 2 == 0 ? "2" : "1 1");
            assertThat(held(late, 3, i)).containsExactly(i % 2 == 0 ? "2" : "2 2 2");
        }
        assertThat(held(stalled, 2, 0)).containsExactly("1 1");
        assertThat(held(late, 3, 0)).isEmpty();
    }

    @Test
    void aMemberOverItsLimitLosesItsRoutes() throws InterruptedException {
        IntStream.range(0, 4).forEach(i -> announce(2, i, "3", 0));
        join(2).submit();
        assertThat(departures.take()).contains("p2 is over the limit of 3 prefixes");
        assertTheOthersGoOn();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void eachServerRefusesAWithdrawalForAnotherMember(int server) throws InterruptedException {
        announce(0, 0, "1", 0);
        MemberProxy victim = join(0);
        pump(victim, 0);
        Channel forger = greet(2).get(server).channel(Messages.STREAM);
        forger.send(request(new Update.Withdraw(0, prefix(0))));
        assertThatThrownBy(() -> {
                    while (true) {
                        Messages.receive(forger, 1 << 20, Messages::rest);
                    }
                })
                .isInstanceOf(PeerException.class)
                .hasMessageContaining("speaks for a member that it may not");
        assertThat(departures.take()).contains("p2");
        MemberProxy witness = join(1);
        pump(witness, 2);
        assertThat(held(witness, 1, 0)).containsExactly("1");
    }

    @Test
    void updatesThatDifferAreDropped() throws InterruptedException {
        dial(2).send(
                        request(new Update.Announce(2, prefix(7), new byte[284])),
                        request(new Update.Announce(2, prefix(8), new byte[0])));
        assertThat(departures.take()).contains("other updates to one server");
        assertTheOthersGoOn();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anUpdateThatReachedOneServerIsDropped(int server) throws InterruptedException {
        List<Link> links = greet(2);
        links.get(server).channel(Messages.STREAM).send(request(new Update.Announce(2, prefix(7), new byte[0])));
        assertTheOthersGoOn();
        links.get(1 - server).close();
        assertThat(departures.take()).contains("p2");
        MemberProxy again = join(2);
        pump(again, 2);
        assertThat(again.prefixes()).containsExactly(prefix(9));
    }

    private void assertTheOthersGoOn() {
        announce(0, 9, "1", 0);
        pump(join(0), 0);
        MemberProxy witness = join(1);
        pump(witness, 0);
        assertThat(witness.prefixes()).containsExactly(prefix(9));
        assertThat(held(witness, 1, 9)).containsExactly("1");
    }

    private void serve(Listener listener, Network everyone) {
        RouteServer.Door door = new RouteServer.Door() {
            @Override
            public Link accept(String party) {
                return RouteServer.accept(listener, everyone.peer(party), Map.of());
            }

            @Override
            public void absent(String party, PeerException reason) {}

            @Override
            public void joined(String party) {}

            @Override
            public boolean left(String party, PeerException reason, boolean settled) {
                if (servers.peers().get(0).address().orElseThrow().equals(listener.address())) {
                    departures.add(reason.getMessage());
                }
                return false;
            }
        };
        try (Session session = listener.join(servers);
                RouteServer server = new RouteServer(
                        new Exchange(ROSTER, Mode.SELECT_BEST, 64496, false), session, door, Map.of())) {
            while (true) {
                server.dispatch();
            }
        }
    }

    /** Joins as a proxy would, and returns the link to each server. */
    private List<Link> greet(int party) {
        List<Link> links = servers.peers().stream()
                .map(peer -> Link.dial(peer, identities.get(party), OPTIONS, Messages.TOPIC, Map.of()))
                .toList();
        opened.addAll(links);
        List<Channel> channels = Lists.transform(links, link -> link.channel(Messages.STREAM));
        channels.forEach(channel -> channel.send(Bytes.concat(new byte[8], Longs.toByteArray(Long.MAX_VALUE))));
        channels.forEach(channel -> Messages.receive(channel, Exchange.MAX_BYTES, Exchange::read));
        return links;
    }

    private Uplink dial(int party) {
        Uplink uplink = new Uplink(servers, identities.get(party), OPTIONS, Map.of());
        opened.add(uplink);
        return uplink;
    }

    /** Each member settles after what is in its queue when it is first pumped. */
    private MemberProxy join(int party) {
        return new MemberProxy(
                dial(party),
                "p" + party,
                member ->
                        Router.of(changes.get(ROSTER.numberOf(member.address())), Ranking.shortestPathExcept(Map.of())),
                decided -> {},
                OPTIONS.kernel());
    }

    /** Runs a proxy until it has decided all that a member has told. */
    private void pump(MemberProxy proxy, int until) {
        Member member = ROSTER.get(until);
        if (proxy.members().contains(member)) {
            changes.get(until).add(new Change.Settled());
        }
        proxy.submit();
        while (!proxy.isSettled(member.address()) || !proxy.prefixes().stream().allMatch(proxy::isDecided)) {
            proxy.receive();
        }
    }

    private void announce(int member, int prefix, String path, long denied) {
        changes.get(member)
                .add(new Change.Announce(
                        prefix(prefix),
                        Route.of(AsPath.parse(path)),
                        ExportPolicy.of(List.of(new Community.Standard(0, denied)), 64496)));
    }

    private static List<String> held(MemberProxy proxy, int member, int prefix) {
        return proxy.offers(ROSTER.get(member), prefix(prefix)).stream()
                .filter(Offer::held)
                .map(offer -> offer.path().orElseThrow().spelled())
                .toList();
    }

    private static byte[] request(Update update) {
        Batch batch = new Batch(List.of(update));
        return new Request(0, 0, 0, batch, List.of(), new byte[batch.announcements() * Request.secretBytes(ROSTER)])
                .encode(true);
    }

    private static Prefix prefix(int number) {
        return Prefix.parse("10." + number / 256 + "." + number % 256 + ".0/24");
    }
}
