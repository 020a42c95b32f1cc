package dev.tacit.mpc.spark;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.Values;
import java.io.Serializable;

/**
 * A program for any number of rows, which are its lanes. Spark sends it to this side's executors, never to the other
 * organisation, and several threads may call it.
 *
 * <p>An input is fed from the column of its name: a boolean or a whole number for one lane a row; for more, an array of
 * them, or binary as {@link Values#toBytes} writes it. An opened output has one lane a row. Anything that sums rows up
 * must be {@linkplain ProgramBuilder#outputShares shares}, for {@link JointSession#reduce}.
 */
@FunctionalInterface
public interface RowProgram extends Serializable {
    /** Returns the program for so many rows, the same one each time and at both organisations. */
    Program forRows(int rows);
}
