package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.spark.RowProgram;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The program and the inputs of each batch, as an executor makes them. */
public final class Batches implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A task gets its own copy of this object, so compiled programs are kept by the executor. */
    private static final Cache<String, Program> PROGRAMS =
            CacheBuilder.newBuilder().maximumSize(16).build();

    private final String id = UUID.randomUUID().toString();
    private final RowProgram program;
    private final HashMap<String, byte[]> constants;

    public Batches(RowProgram program, Map<String, Values> constants) {
        this.program = program;
        this.constants = new HashMap<>(Maps.transformValues(constants, Values::toBytes));
    }

    /** Refuses a program that would open what one batch or partition adds up to. */
    public static void checkOpensOnlyRows(Program program, int rows) {
        program.outputs()
                .forEach(output -> checkArgument(
                        output.shared().isPresent() || output.lanes() == rows,
                        "output %s has not one lane for each row, so it would open a partial result;"
                                + " use outputShares and reduce",
                        output.name()));
    }

    static List<Program.Input> suppliedBy(Program program, Party me) {
        return program.inputs().stream()
                .filter(input -> input.owner().orElse(me).equals(me))
                .toList();
    }

    Program program(int rows) {
        Program built = PROGRAMS.asMap().computeIfAbsent(id + " " + rows, unused -> program.forRows(rows));
        checkOpensOnlyRows(built, rows);
        return built;
    }

    /** Takes a block for each input that is no constant. */
    Inputs inputs(Program built, Party me, Iterator<byte[]> columns) {
        Inputs inputs = Inputs.none();
        for (Program.Input input : suppliedBy(built, me)) {
            byte[] constant = constants.get(input.name());
            Values values = Values.ofBytes(input.type(), constant != null ? constant : columns.next());
            inputs = input.owner().isPresent()
                    ? inputs.and(input.name(), values)
                    : inputs.and(input.name(), new Shares(input.form(), me, 2, values));
        }
        return inputs;
    }
}
