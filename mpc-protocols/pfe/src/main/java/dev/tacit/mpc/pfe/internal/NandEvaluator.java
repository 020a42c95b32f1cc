package dev.tacit.mpc.pfe.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.WireEncryption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The function owner's side of the protocol (Holz, figures 4.2 and 4.4). Every step does the same work whatever the wiring.
 *
 * @param <W> an encrypted wire
 */
public final class NandEvaluator<W> {
    private final Channel channel;
    private final int keyBytes;
    private final NandCircuit circuit;
    private final Pipeline pipeline;
    private final WireEncryption.Blinder<W> blinder;
    /** The ciphertexts that a later gate still reads. */
    private final Map<Integer, W> live = new HashMap<>();

    private final List<byte[]> blinds = new ArrayList<>();
    private final List<byte[]> tables = new ArrayList<>();

    private NandEvaluator(
            Channel channel, WireEncryption scheme, NandCircuit circuit, WireEncryption.Blinder<W> blinder) {
        this.channel = channel;
        this.keyBytes = scheme.keyBytes();
        this.circuit = circuit;
        this.pipeline = new Pipeline(circuit.inputs(), circuit.gates(), circuit.outputs(), scheme.gatesPerStep());
        this.blinder = blinder;
    }

    /** Has the peer garble the circuit, which needs no input. */
    public static NandEvaluator<?> prepare(
            Channel channel, WireEncryption scheme, NandCircuit circuit, IntConsumer progress) {
        try {
            byte[] publicKey = Rows.receiveAtMost(channel, Pipeline.MAX_MESSAGE);
            NandEvaluator<?> evaluator = new NandEvaluator<>(channel, scheme, circuit, scheme.blinder(publicKey));
            evaluator.obtainTables(progress);
            return evaluator;
        } catch (IllegalArgumentException e) {
            throw channel.reject("sent a malformed key or ciphertext");
        }
    }

    /** Takes the keys of this side's inputs, receives the peer's, and returns the outputs' keys to the peer. */
    public void evaluate(List<byte[]> ownInputs) {
        List<byte[]> keys = new ArrayList<>(ownInputs);
        keys.addAll(Rows.receive(channel, circuit.inputs() - ownInputs.size(), keyBytes));
        GarbledNand nand = new GarbledNand(keyBytes);
        try {
            for (int gate = 0; gate < circuit.gates(); gate++) {
                keys.add(nand.evaluate(gate, keyAt(2 * gate, keys), keyAt(2 * gate + 1, keys), tables.get(gate)));
                if ((gate + 1) % Pipeline.GATES_PER_TICK == 0) {
                    channel.send(new byte[1]);
                }
            }
        } catch (IllegalArgumentException e) {
            throw channel.reject("sent a malformed key or table");
        }
        channel.send(
                Bytes.concat(keys.subList(pipeline.firstOutput(), keys.size()).toArray(byte[][]::new)));
    }

    private byte[] keyAt(int pin, List<byte[]> keys) {
        return blinder.blind(keys.get(circuit.operand(pin)), blinds.get(pin));
    }

    private void obtainTables(IntConsumer progress) {
        int[] readers = new int[pipeline.firstOutput()];
        IntStream.range(0, 2 * circuit.gates()).forEach(pin -> readers[circuit.operand(pin)]++);
        for (int step = 0; step < pipeline.steps(); step++) {
            Pipeline.Span gates = pipeline.gates(step);
            if (gates.size() == 0) {
                receiveWires(pipeline.wires(step), readers);
            } else {
                // The blinds are encrypted while the peer encrypts the wires.
                WireEncryption.Blinds<W> fresh = blinder.newBlinds(2 * gates.size());
                blinds.addAll(fresh.values());
                receiveWires(pipeline.wires(step), readers);
                channel.send(fresh.hide().apply(takeOperands(gates, readers)));
            }
            int garbled = pipeline.gates(step - Pipeline.LAG).size();
            if (garbled > 0) {
                tables.addAll(Rows.receive(channel, garbled, GarbledNand.tableBytes(keyBytes)));
                progress.accept(garbled);
            }
        }
    }

    private void receiveWires(Pipeline.Span wires, int[] readers) {
        List<byte[]> encrypted = wires.stream()
                .mapToObj(wire -> Rows.receiveAtMost(channel, Pipeline.MAX_MESSAGE))
                .toList();
        List<W> decoded = encrypted.parallelStream().map(blinder::read).toList();
        wires.stream()
                .filter(wire -> readers[wire] > 0)
                .forEach(wire -> live.put(wire, decoded.get(wire - wires.first())));
    }

    private List<W> takeOperands(Pipeline.Span gates, int[] readers) {
        List<W> operands = new ArrayList<>();
        for (int pin = 2 * gates.first(); pin < 2 * gates.end(); pin++) {
            int wire = circuit.operand(pin);
            operands.add(requireNonNull(--readers[wire] > 0 ? live.get(wire) : live.remove(wire)));
        }
        return operands;
    }
}
