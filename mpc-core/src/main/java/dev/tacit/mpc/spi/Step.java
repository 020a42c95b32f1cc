package dev.tacit.mpc.spi;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.Offsets;

/**
 * Many operations of one kind, on wires of one lane count, for a {@link Sharing} to do at once. Wires are byte offsets
 * into {@link Context#wires}, or into {@link Context#shares} where a kind says <em>shares</em>. Operands and results
 * are listed in rows: first one wire of every operation, then the next of every operation. Immutable.
 */
public interface Step {
    /** The {@link #owner} of a value of which every party holds a share. */
    int EVERYONE = -1;

    /** What a step does. Where it says so, only Boolean or only ring sharings see it. */
    enum Kind {
        /** Sets each result to the public {@link #constant}. */
        CONSTANT,
        /** Copies lanes between wires: call {@link #moveLanes}. */
        MOVE,
        /**
         * Makes a secret from {@link #width} rows of shares, lowest bit first. They are the {@link #owner}'s plain
         * value, or everyone's XOR shares in a Boolean sharing and everyone's additive shares in a ring.
         */
        IMPORT,
        /** Undoes an import by everyone. The shares need not look random. */
        EXPORT,
        /**
         * Boolean: gates in order, each three {@link #operands}: two inputs and the result. The {@link #runs} say how many
         * are XORs, how many after them are ANDs that do not feed each other, and so on. In a sharing whose ANDs take a round,
         * all are XORs, as {@link Kernel#xorGates} takes them.
         */
        GATES,
        /** Boolean: ANDs each of the {@link #selectors} with its wire in each of {@link #width} rows of operands. */
        AND,
        /** Ring: makes a secret of up to {@link #width} rows of XOR shares, XORed with the {@link #constant}. */
        FROM_BITS,
        /** Ring: adds two rows. */
        ADD,
        /** Ring: subtracts the second row from the first. */
        SUBTRACT,
        /** Ring: multiplies a row by the public {@link #constant}. */
        SCALE,
        /** Ring: multiplies two rows. */
        MULTIPLY,
        /** Ring: squares a row. */
        SQUARE,
        /** Ring: multiplies two rows of matrices of one {@link #shape}, with their entries in the lanes. */
        MATRIX
    }

    /** Returns what to do. */
    Kind kind();

    /** Returns the number of operations. */
    int count();

    /** Returns the lanes of each result. */
    int lanes();

    /** Returns the bits of the ring, or the number of rows. Bits of a ring wire above its width may hold anything. */
    int width();

    /** Returns the wires that are read. They are distinct from the results, except among {@code GATES}. */
    Offsets operands();

    /** Returns the wires that are written; empty for {@code GATES}. */
    Offsets results();

    /** Returns the common operands of an {@code AND}. */
    Offsets selectors();

    /** Returns the lengths of the alternating runs of XORs and ANDs among {@code GATES}. */
    Offsets runs();

    /** Returns the lane of each wire at which {@code GATES} start; it is 0 in a sharing whose ANDs take a round. */
    int firstLane();

    /**
     * Returns whether these {@code GATES} are on a part of their wires' lanes, and the next step is too. In such a series, steps
     * with different {@linkplain #firstLane first lanes} are independent.
     */
    boolean moreTiles();

    /** Returns how many of the {@code GATES} are ANDs. */
    int ands();

    /** Returns the public number of a {@code CONSTANT}, a {@code SCALE} or a {@code FROM_BITS}. */
    long constant();

    /** Returns whose value an {@code IMPORT} takes, or {@link #EVERYONE}. */
    int owner();

    /** Returns the dimensions of a {@code MATRIX}. */
    MatrixShape shape();

    /** Does a {@code MOVE}. */
    void moveLanes(Buffer wires);
}
