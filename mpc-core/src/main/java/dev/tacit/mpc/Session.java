package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.internal.Parallel;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.vm.Mesh;
import dev.tacit.mpc.internal.vm.Runner;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One party's connection to all the others, on which it runs programs. Every party makes the same calls in the same
 * order. Threads may share a session: its runs take turns, in the order of the calls.
 *
 * <p>Security is against semi-honest parties, with parameters of 128 bits computational and 40 statistical: as long as all follow
 * the protocol, any coalition learns only its own inputs and outputs. A wrong argument is refused before anything is
 * sent and leaves the session usable. Any other failure ends it for every party, with a {@link PeerException} that
 * names the one at fault.
 */
public final class Session implements AutoCloseable {
    private final Mesh mesh;
    private final Runner runner;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final ExecutorService background = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "tacit-session");
        thread.setDaemon(true);
        return thread;
    });

    private final AtomicReference<Stats> ran = new AtomicReference<>(Stats.NONE);
    private volatile CompletableFuture<?> queued = CompletableFuture.completedFuture(null);

    Session(Mesh mesh) {
        this.mesh = mesh;
        this.runner = new Runner(mesh);
    }

    /** Connects with the default options, as the party whose certificate is the identity's. */
    public static Session open(Network network, Identity identity) {
        return open(network, identity, Options.defaults());
    }

    /**
     * Connects as the party whose certificate is the identity's. The parties may start in any order.
     *
     * @throws UncheckedIOException if this party has to listen and cannot
     */
    public static Session open(Network network, Identity identity, Options options) {
        List<Peer> peers = network.peers();
        int me = network.indexOf(identity);
        if (me == peers.size() - 1) {
            return new Session(Mesh.connect(network, identity, options, (peer, topic) -> {
                throw new IllegalStateException("the last party is dialled by nobody");
            }));
        }
        InetSocketAddress address = peers.get(me)
                .address()
                .orElseThrow(() -> new IllegalArgumentException(peers.get(me) + " has to listen but has no address"));
        try (Listener listener = Listener.bind(address, identity, peers.subList(me + 1, peers.size()), options)) {
            return listener.join(network);
        }
    }

    /** Returns this party. */
    public Party me() {
        return Party.of(mesh.me());
    }

    /** Returns all parties. */
    public Network network() {
        return mesh.network();
    }

    /** Returns the options that it was opened with. */
    public Options options() {
        return mesh.options();
    }

    /** Runs a program on this party's inputs. Setup streams alongside, unless it was {@linkplain #prepare prepared}. */
    public Outputs run(Program program, Inputs inputs) {
        Supplier<Outputs> run = bind(program, inputs);
        awaitQueued();
        return run.get();
    }

    /**
     * Starts a run and returns at once; runs start in the order of these calls. Cancelling the future or letting it time out ends the session,
     * for the peers too, since a half-run protocol cannot be resumed.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only watches for cancellation.
    public CompletableFuture<Outputs> runAsync(Program program, Inputs inputs) {
        Supplier<Outputs> run = bind(program, inputs);
        checkState(!background.isShutdown(), "the session is closed");
        CompletableFuture<Outputs> future = new CompletableFuture<>();
        CompletableFuture<Outputs> started;
        synchronized (background) {
            started = CompletableFuture.supplyAsync(run, background);
            queued = started;
        }
        started.whenComplete((outputs, failure) -> {
            if (failure == null) {
                future.complete(outputs);
            } else {
                future.completeExceptionally(failure);
            }
        });
        future.whenComplete((outputs, failure) -> {
            if (failure != null && !started.isDone()) {
                mesh.giveUp("cancelled the run");
            }
        });
        return future;
    }

    /**
     * Does the input-independent part of so many runs of a program now, and keeps it in memory or in the
     * {@linkplain Options#withSetupDirectory setup directory}. Each later run uses up one; when none is left, setup streams again.
     */
    public Stats prepare(Program program, int runs) {
        checkArgument(runs > 0, "cannot prepare %s runs", runs);
        Plan plan = program.plan(mesh.parties());
        awaitQueued();
        return inTurn(() -> runner.prepare(plan, runs));
    }

    /** Returns how many prepared runs of a program this party has left. */
    public int preparedRuns(Program program) {
        Plan plan = program.plan(mesh.parties());
        awaitQueued();
        return inTurn(() -> runner.preparedRuns(plan));
    }

    /** Returns the named stream to another party, for a protocol that runs between programs. */
    public Channel channel(Party peer, String name) {
        return mesh.link(peer.index()).channel("user/" + name);
    }

    /** Returns the correlated OTs with another party, for a protocol that runs between programs and never during one. */
    public CorrelatedOts ots(Party peer) {
        return mesh.ots(peer.index());
    }

    /** Returns everything sent and received so far, with connecting. */
    public Traffic traffic() {
        return mesh.traffic();
    }

    /** Returns what all runs of programs so far took together. */
    public Stats stats() {
        return requireNonNull(ran.get());
    }

    /** Disconnects and forgets prepared setup. A run that is still going fails. */
    @Override
    public void close() {
        background.shutdown();
        if (!turn.tryLock()) {
            mesh.giveUp("closed the session in the middle of a run");
            turn.lock();
        }
        try {
            runner.close();
            mesh.close();
        } finally {
            turn.unlock();
        }
    }

    private Supplier<Outputs> bind(Program program, Inputs inputs) {
        Plan plan = program.plan(mesh.parties());
        List<byte @Nullable []> bound = new ArrayList<>();
        for (Values values : inputs.bind(program.inputs(), me(), mesh.parties())) {
            bound.add(values == null ? null : values.sharedBytes());
        }
        return () -> name(program, inTurn(() -> runner.run(plan, bound)));
    }

    private Outputs name(Program program, Runner.Result result) {
        Map<String, Values> opened = new LinkedHashMap<>();
        Map<String, Shares> shared = new LinkedHashMap<>();
        for (int i = 0; i < program.outputs().size(); i++) {
            Program.Output output = program.outputs().get(i);
            Values values = new Values(output.type(), result.outputs().get(i));
            output.shared()
                    .ifPresent(form -> shared.put(output.name(), new Shares(form, me(), mesh.parties(), values)));
            if (output.isOpenedTo(me())) {
                opened.put(output.name(), values);
            }
        }
        ran.accumulateAndGet(result.stats(), Stats::plus);
        return new Outputs(opened, shared, result.stats());
    }

    /** A call that overtook an earlier asynchronous one at only some parties would pair the wrong inputs. */
    private void awaitQueued() {
        try {
            queued.handle((outputs, failure) -> true).get();
        } catch (InterruptedException | ExecutionException e) {
            mesh.giveUp("was cancelled");
            throw Parallel.cancelled();
        }
    }

    private <T> T inTurn(Supplier<T> work) {
        turn.lock();
        try {
            return mesh.guard(work);
        } finally {
            turn.unlock();
        }
    }
}
