package dev.tacit.mpc.internal.vm;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.internal.Parallel;
import dev.tacit.mpc.internal.net.Certificates;
import dev.tacit.mpc.internal.net.Dialer;
import dev.tacit.mpc.internal.net.NettyLink;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One party's links to all the others, with their OTs. When one link fails, the others hear why and end too. */
public final class Mesh implements AutoCloseable {
    /** Why the session ended, and how each link is told. Only the first reason counts; later ones follow from it. */
    private record End(RuntimeException reason, Consumer<NettyLink> farewell) {}

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final AtomicInteger WORKING = new AtomicInteger();

    private final Network network;
    private final Options options;
    private final int me;
    private final List<Integer> peers;
    private final Map<Integer, NettyLink> links = new ConcurrentHashMap<>();
    private final Map<Integer, CorrelatedOts> ots = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable End> ended = new AtomicReference<>();

    private Mesh(Network network, int me, Options options) {
        this.network = network;
        this.me = me;
        this.options = options;
        this.peers = IntStream.range(0, parties())
                .filter(party -> party != me)
                .boxed()
                .toList();
    }

    /** Dials the earlier parties and takes the later ones from the acceptor, all at once, and does the base OTs. */
    public static Mesh connect(
            Network network, Identity identity, Options options, BiFunction<Peer, String, NettyLink> acceptor) {
        checkArgument(network.peers().size() <= Party.MAX_PARTIES, "a computation has at most 32 parties");
        Mesh mesh = new Mesh(network, network.indexOf(identity), options);
        Optional<OtSource> source = OtSource.of(options);
        String topic = ("session " + options.settings().getOrDefault("computation", "")).strip();
        Map<String, String> terms = new HashMap<>();
        options.settings().forEach((name, value) -> terms.put("the setting " + name, value));
        terms.put("the setting ot", source.map(OtSource::name).orElse("none"));
        terms.put("the parties' certificates", fingerprint(network));
        List<Supplier<Integer>> tasks = mesh.peers.stream()
                .<Supplier<Integer>>map(party -> () -> {
                    Peer peer = network.peers().get(party);
                    NettyLink link =
                            party < mesh.me ? Dialer.dial(peer, identity, options) : acceptor.apply(peer, topic);
                    mesh.links.put(party, link);
                    link.agree(topic, terms);
                    source.ifPresent(ot ->
                            mesh.ots.put(party, ot.connect(link.channel("base"), party > mesh.me, options.kernel())));
                    return party;
                })
                .toList();
        try {
            Parallel.all(tasks, mesh::end, party -> {});
        } catch (RuntimeException e) {
            mesh.end(e);
            mesh.close();
            throw e;
        }
        mesh.links.values().forEach(link -> link.onFailure(mesh::end));
        return mesh;
    }

    public Network network() {
        return network;
    }

    public int me() {
        return me;
    }

    public int parties() {
        return network.peers().size();
    }

    public NettyLink link(int peer) {
        checkArgument(peers.contains(peer), "party %s is not a peer of party %s", peer, me);
        return requireNonNull(links.get(peer));
    }

    public CorrelatedOts ots(int peer) {
        checkState(
                ots.containsKey(peer),
                "there are no OTs with %s; depend on dev.tacit:tacit-all",
                link(peer).peer());
        return requireNonNull(ots.get(peer));
    }

    public Traffic traffic() {
        return links.values().stream().map(NettyLink::traffic).reduce(Traffic.NONE, Traffic::plus);
    }

    /** Does protocol work. Once that fails the parties are out of step, so the session ends. */
    public <T> T guard(Supplier<T> work) {
        checkAlive();
        WORKING.incrementAndGet();
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            end(e);
            if (e instanceof PeerException) {
                checkAlive();
            }
            throw e;
        } finally {
            WORKING.decrementAndGet();
        }
    }

    /** Ends the session for a reason of this party's own, which the peers are told. */
    public void giveUp(String problem) {
        end(new End(new CancellationException("this side " + problem), link -> link.giveUp(problem)));
    }

    @Override
    public void close() {
        ended.compareAndSet(null, new End(new IllegalStateException(), link -> {}));
        links.values().forEach(NettyLink::close);
        ots.values().forEach(CorrelatedOts::close);
    }

    public Options options() {
        return options;
    }

    /** The processors of each session of this JVM that is at work. */
    static int coresEach() {
        return Math.max(1, PROCESSORS / Math.max(1, WORKING.get()));
    }

    List<Integer> peers() {
        return peers;
    }

    /** Throws what ended the session, with this thread's stack. */
    void checkAlive() {
        End end = ended.get();
        RuntimeException reason = end == null ? null : end.reason();
        if (reason instanceof PeerException failure) {
            throw new PeerException(failure.peer(), failure.problem(), failure.getCause());
        }
        if (reason instanceof CancellationException) {
            throw new CancellationException(reason.getMessage());
        }
        checkState(reason == null, "the session is closed");
        if (Thread.currentThread().isInterrupted()) {
            throw Parallel.cancelled();
        }
    }

    private void end(Throwable failure) {
        if (failure instanceof PeerException reason) {
            end(new End(reason, link -> link.abort(reason)));
        } else {
            // The message of another exception might hold a secret, so the peers get none of it.
            giveUp(failure instanceof CancellationException ? "was cancelled" : "stopped with an error");
        }
    }

    private void end(End end) {
        ended.compareAndSet(null, end);
        links.values().forEach(requireNonNull(ended.get()).farewell());
    }

    private static String fingerprint(Network network) {
        String all = network.peers().stream()
                .map(peer -> Certificates.fingerprint(peer.certificate()))
                .collect(Collectors.joining());
        return network.peers().size() + " with digest "
                + Hashing.sha256()
                        .hashString(all, StandardCharsets.US_ASCII)
                        .toString()
                        .substring(0, 32);
    }
}
