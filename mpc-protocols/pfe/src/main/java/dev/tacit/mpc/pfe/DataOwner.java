package dev.tacit.mpc.pfe;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.pfe.internal.KeyTransfer;
import dev.tacit.mpc.pfe.internal.NandGarbler;
import dev.tacit.mpc.pfe.internal.Pipeline;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/**
 * The side that gets the outputs, in one run with a {@link FunctionOwner}. It never has the function or its names: values
 * go by position, with their lanes side by side and lane 0 lowest. For one thread; the session must run nothing else
 * meanwhile.
 */
public final class DataOwner {
    private final FunctionShape shape;
    private final NandGarbler garbler;
    private final KeyTransfer transfer;
    private final Meter meter;
    private boolean prepared;
    private boolean used;

    private DataOwner(Session session, PfeOptions options) {
        Channel channel = Offer.channel(session);
        WireEncryption scheme = options.encryption();
        this.meter = new Meter(channel);
        this.shape = Offer.receive(channel, scheme.name());
        options.enforceCaps(shape, channel);
        Pipeline pipeline = new Pipeline(shape.inputBits(), shape.gates(), shape.outputBits(), scheme.gatesPerStep());
        this.garbler = new NandGarbler(channel, scheme, pipeline, options.kernel());
        this.transfer = new KeyTransfer(channel, session.ots(Offer.peer(session)), options.kernel(), scheme.keyBytes());
    }

    /**
     * Waits for the other party of a session to offer a function.
     *
     * @throws PeerException if it is over a cap or under another scheme
     */
    public static DataOwner accept(Session session, PfeOptions options) {
        return new DataOwner(session, options);
    }

    /** Returns all that this side is told of the function. */
    public FunctionShape shape() {
        return shape;
    }

    /**
     * Does all the encryption and garbling, which needs no input. Without this call, {@link #run} does it.
     *
     * @param progress hears of each further number of gates that are done
     */
    public void prepare(IntConsumer progress) {
        checkState(!prepared, "a run is prepared only once");
        prepared = true;
        meter.setup(() -> {
            garbler.garble(progress);
            return garbler;
        });
    }

    /** Evaluates the function on inputs that a long holds. */
    public List<BigInteger> run(long... inputs) {
        return run(LongStream.of(inputs).mapToObj(BigInteger::valueOf).toList());
    }

    /**
     * Evaluates the function, once, and returns its outputs, unsigned. Wrong inputs are refused before anything is sent.
     *
     * @param inputs in the program's order, each within its width as an unsigned or a signed number
     */
    public List<BigInteger> run(List<BigInteger> inputs) {
        checkState(!used, "a garbled function runs only once; accept it again");
        checkArgument(
                inputs.size() == shape.inputs().size(),
                "the function takes %s inputs, not %s",
                shape.inputs().size(),
                inputs.size());
        for (int i = 0; i < inputs.size(); i++) {
            checkArgument(
                    shape.fits(i, inputs.get(i)),
                    "the input at index %s does not fit %s bits",
                    i,
                    shape.inputs().get(i));
        }
        if (!prepared) {
            prepare(gates -> {});
        }
        used = true;
        BitSet outputs = new BitSet();
        meter.online(() -> {
            garbler.offerInputs(transfer, shape.hiddenInputBits());
            garbler.sendInputs(shape.hiddenInputBits(), Bits.join(inputs, shape.inputs()));
            outputs.or(garbler.receiveOutputs());
        });
        return Bits.split(outputs, shape.outputs());
    }

    /** Returns what the run has taken, with its NAND gates as AND gates. */
    public Stats stats() {
        return meter.stats(shape);
    }
}
