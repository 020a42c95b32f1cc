package dev.tacit.mpc.pfe.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.WireEncryption;
import dev.tacit.mpc.spi.WireEncryption.Keys;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The data owner's side of the protocol (Holz, figures 4.2 and 4.4). It has the circuit's size and nothing else of it. */
public final class NandGarbler {
    private final Channel channel;
    private final WireEncryption scheme;
    private final Pipeline pipeline;
    private final AesCtr random;
    /** By wire. A gate's keys go once it is garbled, unless it is an output. */
    private final Map<Integer, Keys> keys = new HashMap<>();

    public NandGarbler(Channel channel, WireEncryption scheme, Pipeline pipeline, Kernel kernel) {
        this.channel = channel;
        this.scheme = scheme;
        this.pipeline = pipeline;
        this.random = AesCtr.random(kernel);
    }

    /** Garbles the whole circuit, which needs no input. */
    public void garble(IntConsumer progress) {
        WireEncryption.KeyHolder holder = scheme.keyHolder();
        channel.send(holder.publicKey());
        for (int output = 0; output < pipeline.outputs(); output++) {
            keys.put(
                    pipeline.firstOutput() + output,
                    new Keys(random.nextBytes(scheme.keyBytes()), random.nextBytes(scheme.keyBytes())));
        }
        for (int step = 0; step < pipeline.steps(); step++) {
            sendWires(holder, pipeline.wires(step));
            Pipeline.Span gates = pipeline.gates(step - Pipeline.LAG);
            if (gates.size() > 0) {
                sendTables(holder, gates);
                progress.accept(gates.size());
            }
        }
    }

    /** Lets the peer take one key of each of the first so many wires. */
    public void offerInputs(KeyTransfer transfer, int count) {
        transfer.send(IntStream.range(0, count).mapToObj(this::keysOf).toList());
    }

    /** Sends the keys of this side's bits, which are the inputs from a wire on. */
    public void sendInputs(int firstWire, BitSet bits) {
        channel.send(Bytes.concat(IntStream.range(firstWire, pipeline.inputs())
                .mapToObj(wire -> keysOf(wire).of(bits.get(wire - firstWire)))
                .toArray(byte[][]::new)));
    }

    public BitSet receiveOutputs() {
        for (int tick = 0; tick < pipeline.gates() / Pipeline.GATES_PER_TICK; tick++) {
            channel.receiveBytes(1);
        }
        List<byte[]> returned = Rows.receive(channel, pipeline.outputs(), scheme.keyBytes());
        BitSet bits = new BitSet();
        for (int i = 0; i < returned.size(); i++) {
            Keys pair = keysOf(pipeline.firstOutput() + i);
            bits.set(i, MessageDigest.isEqual(returned.get(i), pair.one()));
            if (!MessageDigest.isEqual(returned.get(i), pair.of(bits.get(i)))) {
                throw channel.reject("returned a key that no output has");
            }
        }
        return bits;
    }

    private void sendWires(WireEncryption.KeyHolder holder, Pipeline.Span wires) {
        int next = wires.first();
        for (WireEncryption.Wire wire : holder.newWires(wires.size())) {
            keys.put(next++, wire.keys());
            channel.send(wire.encrypted());
        }
    }

    private void sendTables(WireEncryption.KeyHolder holder, Pipeline.Span gates) {
        byte[] hidden = Rows.receiveAtMost(channel, Pipeline.MAX_MESSAGE);
        GarbledNand nand = new GarbledNand(scheme.keyBytes());
        ByteBuffer tables = ByteBuffer.allocate(gates.size() * GarbledNand.tableBytes(scheme.keyBytes()));
        try {
            Iterator<Keys> pins = holder.open(hidden, 2 * gates.size()).iterator();
            for (int gate = gates.first(); gate < gates.end(); gate++) {
                int wire = pipeline.inputs() + gate;
                tables.put(nand.garble(gate, pins.next(), pins.next(), keysOf(wire)));
                if (wire < pipeline.firstOutput()) {
                    keys.remove(wire);
                }
            }
        } catch (IllegalArgumentException e) {
            throw channel.reject("sent a malformed ciphertext");
        }
        channel.send(tables.array());
    }

    private Keys keysOf(int wire) {
        return requireNonNull(keys.get(wire));
    }
}
