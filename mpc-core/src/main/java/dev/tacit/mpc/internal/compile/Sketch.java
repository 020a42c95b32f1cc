package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Offsets;
import dev.tacit.mpc.spi.MatrixShape;
import dev.tacit.mpc.spi.Step;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** A step without wires, which is all that a sharing needs to say what it costs. */
record Sketch(Gate gate, Step.Kind kind, int count, int lanes, int ands, int arity) implements Step {
    /** Describes some of the gates of a batch. */
    static Sketch of(Batch batch, int[] gates, Netlist netlist) {
        Gate gate = batch.description();
        int ands = batch.isStretch()
                ? (int) IntStream.of(gates)
                        .filter(id -> netlist.gate(id).kind() == Gate.Kind.AND)
                        .count()
                : 0;
        boolean vector = gate.kind() == Gate.Kind.AND;
        int count = vector ? IntMath.divide(gates.length, gate.width(), RoundingMode.CEILING) : gates.length;
        return new Sketch(
                gate, gate.stepKind(), count, gate.lanes(), ands, vector ? gate.width() : netlist.arity(gates[0]));
    }

    Sketch times(int factor) {
        return new Sketch(gate, kind, count, Math.multiplyExact(lanes, factor), ands, arity);
    }

    @Override
    public int width() {
        return gate.width();
    }

    @Override
    public Offsets operands() {
        return Offsets.of(new int[count * arity]);
    }

    @Override
    public Offsets results() {
        return Offsets.EMPTY;
    }

    @Override
    public Offsets selectors() {
        return Offsets.EMPTY;
    }

    @Override
    public Offsets runs() {
        return Offsets.EMPTY;
    }

    @Override
    public boolean moreTiles() {
        return false;
    }

    @Override
    public int firstLane() {
        return 0;
    }

    @Override
    public long constant() {
        return gate.number();
    }

    @Override
    public int owner() {
        return gate.owner();
    }

    @Override
    public MatrixShape shape() {
        return (MatrixShape) requireNonNull(gate.detail());
    }

    @Override
    public void moveLanes(Buffer wires) {
        throw new UnsupportedOperationException("a sketch has no wires");
    }
}
