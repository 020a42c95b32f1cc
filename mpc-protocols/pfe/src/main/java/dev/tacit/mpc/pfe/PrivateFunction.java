package dev.tacit.mpc.pfe;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.pfe.internal.NandCircuit;
import dev.tacit.mpc.pfe.internal.NandMapping;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A program rewritten to NAND gates, for its {@link FunctionOwner} to run many times. Immutable. */
public final class PrivateFunction {
    /** In the program, the owner of the inputs that come with the function. */
    public static final Party FUNCTION_OWNER = Party.of(0);

    /** In the program, the owner of the other inputs, who gets every output. */
    public static final Party DATA_OWNER = Party.of(1);

    private final NandCircuit circuit;
    private final List<Program.Input> ownInputs;
    private final FunctionShape shape;

    private PrivateFunction(
            NandCircuit circuit, List<Program.Input> ownInputs, List<Integer> inputs, List<Integer> outputs) {
        this.circuit = circuit;
        this.ownInputs = ownInputs;
        this.shape = new FunctionShape(
                circuit.gates(),
                ownInputs.stream().mapToInt(PrivateFunction::bits).sum(),
                inputs,
                outputs);
    }

    /** Rewrites a program. It may have no shared input or output, and no output that is kept from the data's owner. */
    public static PrivateFunction of(Program program) {
        checkPorts(program);
        GateList gates = GateList.of(program);
        checkArgument(
                gates.wires() - gates.firstGate() <= WireEncryption.MAX_GATES,
                "a private function has at most %s gates",
                WireEncryption.MAX_GATES);
        List<Party> ownerOfBit = program.inputs().stream()
                .flatMap(input -> Collections.nCopies(bits(input), input.owner().orElseThrow()).stream())
                .toList();
        int[] order = Stream.of(FUNCTION_OWNER, DATA_OWNER)
                .flatMapToInt(party -> IntStream.range(0, ownerOfBit.size())
                        .filter(bit -> ownerOfBit.get(bit).equals(party)))
                .toArray();
        return new PrivateFunction(
                NandMapping.of(gates, order),
                inputsOf(program, FUNCTION_OWNER),
                inputsOf(program, DATA_OWNER).stream()
                        .map(PrivateFunction::bits)
                        .toList(),
                gates.outputWidths());
    }

    /** Returns this function with idle gates up to a size, which then is all that its size tells. */
    public PrivateFunction paddedTo(int gates) {
        checkArgument(
                gates >= circuit.gates() && gates <= WireEncryption.MAX_GATES,
                "the function can be padded to between its %s gates and %s, not to %s",
                circuit.gates(),
                WireEncryption.MAX_GATES,
                gates);
        return new PrivateFunction(circuit.paddedTo(gates), ownInputs, shape.inputs(), shape.outputs());
    }

    /** Returns what the data's owner is told. */
    public FunctionShape shape() {
        return shape;
    }

    NandCircuit circuit() {
        return circuit;
    }

    /** Returns the bits of the function owner's inputs, checked as any program's are. */
    BitSet bind(Inputs inputs) {
        Outputs given = Program.build(p -> ownInputs.forEach(
                        port -> p.output(port.name(), p.input(port.name(), FUNCTION_OWNER, port.type(), port.lanes()))))
                .evaluate(inputs);
        List<BigInteger> lanes = new ArrayList<>();
        List<Integer> widths = new ArrayList<>();
        for (Program.Input port : ownInputs) {
            lanes.addAll(given.get(port.name()).toList());
            widths.addAll(Collections.nCopies(port.lanes(), port.type().width()));
        }
        return Bits.join(lanes, widths);
    }

    private static void checkPorts(Program program) {
        for (Program.Input input : program.inputs()) {
            checkArgument(
                    input.owner()
                            .filter(Set.of(FUNCTION_OWNER, DATA_OWNER)::contains)
                            .isPresent(),
                    "input %s must come in the clear from the function's owner or the data's owner",
                    input.name());
        }
        for (Program.Output output : program.outputs()) {
            checkArgument(
                    output.isOpenedTo(DATA_OWNER),
                    "output %s is not meant for the data's owner, who gets every output of a private function",
                    output.name());
        }
        FunctionShape.checkBits(
                program.inputs().stream()
                        .mapToLong(port -> (long) port.type().width() * port.lanes())
                        .sum(),
                "input");
        FunctionShape.checkBits(
                program.outputs().stream()
                        .mapToLong(port -> (long) port.type().width() * port.lanes())
                        .sum(),
                "output");
    }

    private static List<Program.Input> inputsOf(Program program, Party party) {
        return program.inputs().stream()
                .filter(input -> input.owner().equals(Optional.of(party)))
                .toList();
    }

    private static int bits(Program.Input input) {
        return input.type().width() * input.lanes();
    }
}
