package dev.tacit.mpc.spi;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.kernel.Buffer;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A way to hold secrets among parties and compute on them, found through {@link ServiceLoader}. It has no state, and
 * threads may share it.
 *
 * <p>The compiler turns a program into {@link Step}s, and every party walks them in one order twice: a {@link Preparer}
 * does what needs no input and leaves <em>material</em> for each step, and an {@link Evaluator} uses that up. The walks
 * may be interleaved or days apart, so material is all that passes between them.
 *
 * <p>Values enter and leave a sharing as plain XOR or additive shares. That is all it takes to convert between any two
 * sharings, and to open outputs, which the VM masks afresh and sends itself.
 */
public interface Sharing extends Plugin {
    /** What a wire holds. */
    enum Domain {
        /** One bit per lane. */
        BOOLEAN,
        /** One integer modulo 2^width per lane, for a width up to 64. */
        RING
    }

    /** Returns what a wire holds. */
    Domain domain();

    /** Returns the fewest parties that it works for. */
    default int minParties() {
        return 2;
    }

    /** Returns the most parties that it works for. */
    int maxParties();

    /** Returns whether it works for so many parties. */
    default boolean worksFor(int parties) {
        return parties >= minParties() && parties <= maxParties();
    }

    /** Returns whether the compiler may choose it where the program names no sharing. */
    default boolean automatic() {
        return false;
    }

    /** Returns the memory for one lane of a wire: 1 for bit-sliced wires, or a multiple of 64. */
    int laneBits();

    /**
     * Returns how many exchanges of messages a step takes; 0 if it is local. If ANDs are local, they come among the
     * {@link Step.Kind#GATES}.
     *
     * @param owner {@link Step#owner} of the step
     */
    int rounds(Step.Kind kind, int owner);

    /** Returns the length of what one party sends another in a round of a step. It must not depend on any secret. */
    int messageBytes(Step step, int round, int from, int to);

    /** Returns what all parties' preparers send for a workload, as {@link Channel#countedBytes} counts. */
    long setupBytes(Workload workload, int parties, Options options);

    /**
     * Predicts the time of a workload, for choosing among sharings. Like the predictions of bytes, it may be asked about steps
     * that have no wires yet, and must give every party the same answer. By default all time is that of the traffic.
     */
    default Effort effort(Workload workload, int parties, Options options) {
        return new Effort(0, 0, 0, 1);
    }

    /**
     * What a workload takes besides its bytes and its rounds. That of no steps is what it takes to get going. Immutable.
     *
     * @param setupNanos computing, with the parties side by side on cores of about 4 GHz; {@link Profile#probe} corrects it
     * @param setupWaits how often the preparers wait for a message to cross the link
     * @param busiestShare the part of the bytes that the busiest party sends
     */
    record Effort(double setupNanos, double onlineNanos, double setupWaits, double busiestShare) {}

    /** Starts the setup walk of one run. */
    Preparer preparer(Context context, Workload workload);

    /** Starts the online walk of one run. */
    Evaluator evaluator(Context context);

    /** The input-independent half of a sharing, for one party in one run. */
    interface Preparer extends AutoCloseable {
        /** Returns the material of the next step, or {@link Buffer#EMPTY}. The VM closes it. */
        Buffer prepare(Step step);

        /** Releases buffers, also after a failure. */
        @Override
        void close();
    }

    /** The online half of a sharing, for one party in one run. It may overwrite the material of a step. */
    interface Evaluator extends AutoCloseable {
        /** Does a local step. */
        void compute(Step step, Buffer material);

        /** Writes a round's messages, which are zeros of the announced lengths, indexed by party. */
        void send(Step step, int round, Buffer material, List<Buffer> messages);

        /** Reads a round's messages, indexed by party. The last round writes the step's results. */
        void receive(Step step, int round, Buffer material, List<Buffer> messages);

        /** Ends all use of the wires, also after a failure. */
        @Override
        default void close() {}
    }
}
