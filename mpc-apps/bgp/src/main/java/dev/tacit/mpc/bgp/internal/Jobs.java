package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs questions between the two servers, one at a time, and keeps the last answers. The second server dials the first for
 * each, so either may restart at any time. Each checks every question against its own operator's approvals.
 */
final class Jobs implements AutoCloseable {
    private static final int MAX_WAITING = 256;
    private static final int KEPT_BYTES = 256 << 20;

    /**
     * What a server's operator has decided.
     *
     * @param link where the first server listens for the second
     * @param approvals a line for each what-if question or changed bound, read anew each time
     */
    record Settings(
            Topology topology, Algorithm algorithm, int maxHops, InetSocketAddress link, Optional<Path> approvals) {}

    /** A finished computation. The id is the same at both servers. */
    record Job(long id, Computation.Answer answer, BitSet absent) {}

    private record Asked(Question question, long version) {}

    private final Settings settings;
    private final ShareStore store;
    private final Identity identity;
    private final Network pair;
    private final Options options;
    private final Cache<Long, Job> byId;
    private final Cache<Asked, Long> known =
            CacheBuilder.newBuilder().maximumSize(1024).build();
    private final ExecutorService leader = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("tacit-bgp-leader")
                    .build());
    private final @Nullable Listener listener;
    private final Thread follower = new Thread(this::follow, "tacit-bgp-follower");

    Jobs(Settings settings, ShareStore store, Launch.Seat seat, Options options) {
        List<Peer> servers = seat.network().peers();
        this.settings = settings;
        this.store = store;
        this.identity = seat.identity();
        this.pair = Network.of(List.of(servers.get(0).at(settings.link()), servers.get(1)));
        this.options = options.withSetting("topology", settings.topology().digest())
                .withSetting("algorithm", settings.algorithm().toString())
                .withSetting("max-hops", Integer.toString(settings.maxHops()));
        this.byId = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(Math.max(
                        KEPT_BYTES,
                        2L * Question.MAX_DESTINATIONS * settings.topology().arcs()))
                .<Long, Job>weigher((id, job) -> (1 << 16)
                        + job.answer().byDestination().size()
                                * settings.topology().arcs())
                .build();
        this.listener = seat.index() == 0
                ? Listener.bind(settings.link(), identity, List.of(servers.get(1)), this.options)
                : null;
        if (listener != null) {
            follower.setDaemon(true);
            follower.start();
        }
    }

    Optional<Job> find(long id) {
        return Optional.ofNullable(byId.getIfPresent(id));
    }

    /**
     * For the second server: returns the job for a question. A refusal is an {@link IllegalArgumentException}.
     *
     * @param waiting is run every second until this one's turn has come and gone, and throws if the AS has left
     */
    Job lead(Question question, boolean again, Runnable waiting) {
        check(question);
        Optional<Job> earlier = again ? Optional.empty() : earlier(question);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        Future<Job> job;
        try {
            job = leader.submit(() -> earlier(question).filter(unused -> !again).orElseGet(() -> run(question)));
        } catch (RejectedExecutionException e) {
            throw new IllegalArgumentException("too many questions are waiting; try again later", e);
        }
        try {
            while (true) {
                try {
                    return job.get(1, TimeUnit.SECONDS);
                } catch (TimeoutException e) {
                    waiting.run();
                }
            }
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the server is closing");
        } finally {
            job.cancel(false);
        }
    }

    private Optional<Job> earlier(Question question) {
        return Optional.ofNullable(known.getIfPresent(new Asked(question, store.version())))
                .flatMap(this::find);
    }

    private Job run(Question question) {
        Asked asked = new Asked(question, store.version());
        try (Session session = Session.open(pair, identity, options)) {
            Channel channel = session.channel(Party.of(0), Messages.TOPIC);
            long id = new SecureRandom().nextLong();
            Messages.sendText(channel, question.toString());
            Messages.sendNumbers(channel, id);
            String refusal = Messages.receiveText(channel);
            checkArgument(refusal.equals(Messages.YES), "%s", refusal);
            Job job = compute(session, channel, question, id);
            // The AS may go to the first server only once that has kept the job.
            Messages.receiveText(channel);
            known.put(asked, id);
            return job;
        }
    }

    @Override
    public void close() {
        leader.shutdownNow();
        if (listener != null) {
            follower.interrupt();
            Uninterruptibles.joinUninterruptibly(follower);
            listener.close();
        }
    }

    private void follow() {
        while (!Thread.currentThread().isInterrupted()) {
            try (Session session = requireNonNull(listener).accept()) {
                Channel channel = session.channel(Party.of(1), Messages.TOPIC);
                String text = Messages.receiveText(channel);
                long id = Messages.receiveNumbers(channel, 1)[0];
                Question question;
                try {
                    question = Question.parse(text).orElseThrow(() -> channel.reject("sent a garbled question"));
                    check(question);
                } catch (IllegalArgumentException refusal) {
                    Messages.sendText(channel, String.valueOf(refusal.getMessage()));
                    continue;
                }
                Messages.sendText(channel, Messages.YES);
                compute(session, channel, question, id);
                Messages.sendText(channel, Messages.YES);
            } catch (CancellationException closing) {
                return;
            } catch (RuntimeException e) {
                System.getLogger("dev.tacit.mpc")
                        .log(System.Logger.Level.WARNING, "A computation failed: " + e.getMessage());
            }
        }
    }

    /** Takes for each AS the newest upload that both servers have. */
    private Job compute(Session session, Channel channel, Question question, long id) {
        Topology topology = settings.topology();
        List<List<ShareStore.Upload>> uploads = store.snapshot();
        long[] own = uploads.stream()
                .flatMapToLong(kept -> IntStream.range(0, ShareStore.KEPT)
                        .mapToLong(i -> i < kept.size() ? kept.get(i).label() : 0))
                .toArray();
        Messages.sendNumbers(channel, own);
        long[] theirs = Messages.receiveNumbers(channel, own.length);
        List<Long> first = Longs.asList(session.me().index() == 0 ? own : theirs);
        List<Long> second = Longs.asList(session.me().index() == 0 ? theirs : own);
        BitSet stubs = new BitSet();
        BitSet absent = new BitSet();
        List<byte[]> shares = new ArrayList<>();
        for (int node = 0; node < topology.size(); node++) {
            int from = node * ShareStore.KEPT;
            List<ShareStore.Upload> kept = uploads.get(node);
            Optional<ShareStore.Upload> common = second.subList(from, from + ShareStore.KEPT).stream()
                    .filter(first.subList(from, from + ShareStore.KEPT)::contains)
                    .flatMap(label -> kept.stream().filter(upload -> upload.label() == label))
                    .findFirst();
            absent.set(node, common.isEmpty());
            stubs.set(node, common.map(ShareStore.Upload::stub).orElse(true));
            shares.add(common.isPresent() ? common.get().share() : new byte[0]);
        }
        List<Long> missing = question.destinations().stream()
                .filter(asn -> absent.get(topology.node(asn)))
                .toList();
        Computation.Answer answer = missing.isEmpty()
                ? new Computation(topology, settings.algorithm(), shares::get, stubs, absent)
                        .run(session, question, () -> {})
                : new Computation.Answer(
                        List.of(),
                        new BitSet(),
                        Optional.of("the destination AS" + missing.get(0) + " has not shared with both servers"));
        Job job = new Job(id, answer, absent);
        byId.put(id, job);
        System.getLogger("dev.tacit.mpc")
                .log(
                        System.Logger.Level.INFO,
                        "Computed " + question + " without "
                                + Counted.of(absent.cardinality(), "AS that has", "ASes that have") + " not shared and "
                                + Counted.of(answer.disputed().cardinality() / 2, "link") + " whose ends disagree"
                                + answer.complaint()
                                        .map(complaint -> ": " + complaint)
                                        .orElse("."));
        return job;
    }

    /** Routes with a link gone, and the bit that a tighter bound opens, say more about relations than the usual run does. */
    private void check(Question question) {
        question.failedArcs(settings.topology());
        if (question.failures().isEmpty() && question.maxHops() == settings.maxHops()) {
            return;
        }
        checkArgument(
                approved().contains(question),
                "the operator of %s has not approved this; both must add the line '%s' to their --approved files",
                pair.peers().get(pair.indexOf(identity)),
                question);
    }

    private List<Question> approved() {
        try {
            return settings.approvals().isEmpty()
                    ? List.of()
                    : InputFile.readText(settings.approvals().get(), 16)
                            .lines()
                            .flatMap(line -> Question.parse(line).stream())
                            .toList();
        } catch (IOException | IllegalArgumentException e) {
            System.getLogger("dev.tacit.mpc")
                    .log(
                            System.Logger.Level.WARNING,
                            "Nothing is approved, since the approvals cannot be read: " + e.getMessage());
            return List.of();
        }
    }
}
