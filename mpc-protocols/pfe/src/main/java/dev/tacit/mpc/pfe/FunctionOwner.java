package dev.tacit.mpc.pfe;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.pfe.internal.KeyTransfer;
import dev.tacit.mpc.pfe.internal.NandEvaluator;
import dev.tacit.mpc.spi.Channel;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The side that has the function, in one run of Katz and Malka's protocol ("Constant-Round Private Function Evaluation
 * with Linear Complexity"). It learns nothing. Its peer, a {@link DataOwner}, learns the {@link FunctionShape} and the outputs.
 * Both must follow the protocol. For one thread; the session must run nothing else meanwhile.
 */
public final class FunctionOwner {
    private final Session session;
    private final Channel channel;
    private final PrivateFunction function;
    private final PfeOptions options;
    private final Meter meter;
    private @Nullable NandEvaluator<?> prepared;
    private boolean used;

    private FunctionOwner(Session session, PrivateFunction function, PfeOptions options) {
        this.session = session;
        this.channel = Offer.channel(session);
        this.function = function;
        this.options = options;
        this.meter = new Meter(channel);
    }

    /** Tells the other party of a session the function's shape. */
    public static FunctionOwner offer(Session session, PrivateFunction function, PfeOptions options) {
        FunctionOwner owner = new FunctionOwner(session, function, options);
        Offer.send(owner.channel, options.scheme(), function.shape());
        return owner;
    }

    /**
     * Does all the encryption and garbling, which needs no input. Without this call, {@link #run} does it.
     *
     * @param progress hears of each further number of gates that are done
     */
    public void prepare(IntConsumer progress) {
        checkState(prepared == null && !used, "a run is prepared only once");
        prepared =
                meter.setup(() -> NandEvaluator.prepare(channel, options.encryption(), function.circuit(), progress));
    }

    /** Evaluates the function, once. Wrong inputs are refused before anything is sent. */
    public void run(Inputs inputs) {
        checkState(!used, "a garbled function runs only once; offer it again");
        BitSet bits = function.bind(inputs);
        if (prepared == null) {
            prepare(gates -> {});
        }
        NandEvaluator<?> evaluator = requireNonNull(prepared);
        prepared = null;
        used = true;
        KeyTransfer transfer = new KeyTransfer(
                channel,
                session.ots(Offer.peer(session)),
                options.kernel(),
                options.encryption().keyBytes());
        meter.online(
                () -> evaluator.evaluate(transfer.receive(bits, function.shape().hiddenInputBits())));
    }

    /** Returns what the run has taken, with its NAND gates as AND gates. */
    public Stats stats() {
        return meter.stats(function.shape());
    }
}
