package dev.tacit.mpc.internal.plan;

import com.google.common.primitives.ImmutableIntArray;
import dev.tacit.mpc.internal.graph.LaneMap;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Step;

/** Copies runs of lanes from the operands of a MOVE to its results. Only public positions decide what it touches. */
final class LaneMover implements LaneMap.Visitor {
    private static final int BULK_BYTES = 128;

    private final Buffer wires;
    private final Step step;
    private final int laneBytes;
    private int wire;

    LaneMover(Buffer wires, Step step, int laneBits) {
        this.wires = wires;
        this.step = step;
        this.laneBytes = laneBits / 8;
    }

    void move(LaneMap map) {
        for (wire = 0; wire < step.count(); wire++) {
            if (laneBytes == 0 && map.isScattered()) {
                pickBits(map.sourceLanes());
            } else {
                map.forEach(this);
            }
        }
    }

    @Override
    public void copy(int source, int from, int stride, int to, int count) {
        int in = step.operands().get(source * step.count() + wire);
        int out = step.results().get(wire);
        if (laneBytes == 0 && stride == 0) {
            fillBits(-(word(in, from) & 1), out, to, count);
        } else if (laneBytes == 0) {
            copyBits(in, from, stride, out, to, count);
        } else if (stride == 1) {
            copyBytes(in + from * laneBytes, out + to * laneBytes, count * laneBytes);
        } else {
            for (int lane = 0; lane < count; lane++) {
                copyBytes(in + (from + lane * stride) * laneBytes, out + (to + lane) * laneBytes, laneBytes);
            }
        }
    }

    /** Goes lane by lane, which spares the branches that runs of uneven lengths take. */
    private void pickBits(ImmutableIntArray lanes) {
        int in = step.operands().get(wire);
        int out = step.results().get(wire);
        for (int first = 0; first < lanes.length(); first += Long.SIZE) {
            wires.putLong(out + first / Byte.SIZE, pickWord(in, lanes, first));
        }
    }

    private long pickWord(int in, ImmutableIntArray lanes, int first) {
        long picked = 0;
        for (int lane = Math.min(first + Long.SIZE, lanes.length()) - 1; lane >= first; lane--) {
            picked = picked << 1 | word(in, lanes.get(lane)) & 1;
        }
        return picked;
    }

    private void copyBytes(int in, int out, int bytes) {
        if (bytes >= BULK_BYTES) {
            wires.write(out, wires, in, bytes);
            return;
        }
        for (int at = 0; at < bytes; at += Long.BYTES) {
            wires.putLong(out + at, wires.getLong(in + at));
        }
    }

    /** Fills the result a word at a time. Runs come in order, so the bits above a run need not be kept. */
    private void copyBits(int in, int from, int stride, int out, int to, int count) {
        for (int done = 0; done < count; ) {
            int shift = (to + done) % Long.SIZE;
            int bits = Math.min(count - done, Long.SIZE - shift);
            int at = out + (to + done) / Long.SIZE * Long.BYTES;
            long below = wires.getLong(at) & ~(-1L << shift);
            wires.putLong(at, below | gather(in, from + done * stride, stride, bits) << shift);
            done += bits;
        }
    }

    private void fillBits(long word, int out, int to, int count) {
        int first = out + (to >> 6) * Long.BYTES;
        long below = ~(-1L << to);
        wires.putLong(first, wires.getLong(first) & below | word & ~below);
        wires.fill(first + Long.BYTES, (to + count - 1 >> 6) - (to >> 6), word);
    }

    private long gather(int in, int from, int stride, int bits) {
        if (stride == 1) {
            int inFirstWord = Long.SIZE - from % Long.SIZE;
            return bits <= inFirstWord ? word(in, from) : word(in, from) | word(in, from + inFirstWord) << inFirstWord;
        }
        long gathered = 0;
        for (int i = 0; i < bits; i++) {
            gathered |= (word(in, from + i * stride) & 1) << i;
        }
        return gathered;
    }

    /** The bits from a lane to the end of its word. */
    private long word(int in, int lane) {
        return wires.getLong(in + (lane >> 6) * Long.BYTES) >>> lane;
    }
}
