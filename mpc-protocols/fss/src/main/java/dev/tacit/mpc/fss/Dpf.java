package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.kernel.Kernel;
import java.util.Arrays;
import java.util.List;

/**
 * A kind of distributed point function (Boyle, Gilboa and Ishai, "Function Secret Sharing: Improvements and Extensions",
 * 2016). Two keys evaluate to shares of a payload at one point of the domain, and to shares of zero at all others. Either key
 * alone says nothing about the point or the payload, so their holders must not collude. Immutable.
 *
 * @param domain the points are 0 to one less than this
 * @param payloadBytes 0 for {@link Output#BIT}
 */
public record Dpf(Output output, long domain, int payloadBytes) {
    /** The longest payload. */
    public static final int MAX_PAYLOAD_BYTES = 1 << 17;

    static final int BITS_PER_LEAF = 8 * BLOCK;

    /** What the keys evaluate to. */
    public enum Output {
        /** XOR shares of the bit 1. The tree ends seven levels early, with 128 points in a leaf. */
        BIT,
        /** XOR shares of bytes. */
        XOR,
        /** Shares of little-endian 64-bit words, each of which adds up modulo 2^64. */
        ADDITIVE
    }

    /** Checks the sizes. */
    public Dpf {
        checkArgument(domain > 0, "the domain is empty");
        checkArgument(
                output == Output.BIT ? payloadBytes == 0 : payloadBytes > 0 && payloadBytes <= MAX_PAYLOAD_BYTES,
                "a payload has 1 to %s bytes, and a bit has none",
                MAX_PAYLOAD_BYTES);
        checkArgument(
                output != Output.ADDITIVE || payloadBytes % Long.BYTES == 0, "an additive payload is whole words");
    }

    /** Returns the kind with one-bit outputs. */
    public static Dpf bits(long domain) {
        return new Dpf(Output.BIT, domain, 0);
    }

    /** Returns the kind whose payload is bytes. */
    public static Dpf xor(long domain, int bytes) {
        return new Dpf(Output.XOR, domain, bytes);
    }

    /** Returns the kind whose payload is 64-bit words. */
    public static Dpf additive(long domain, int words) {
        return new Dpf(Output.ADDITIVE, domain, Math.multiplyExact(words, Long.BYTES));
    }

    /** Returns both parties' keys, one for each point, for a kind with one-bit outputs. */
    public List<DpfKeys> generate(Kernel kernel, long... points) {
        return generate(kernel, points, new byte[0]);
    }

    /**
     * Returns both parties' keys, one for each point. This is for a client that may know the points and payloads;
     * {@link JointDpf} needs no such party.
     *
     * @param payloads one after the other
     */
    public List<DpfKeys> generate(Kernel kernel, long[] points, byte[] payloads) {
        checkPayloads(points.length, payloads);
        checkPoints(points);
        return new DpfDealer(kernel, this, points).deal(payloads);
    }

    /** Returns the length of the encoding of so many keys. */
    public int encodedBytes(int keys) {
        return Math.toIntExact(DpfEncoding.bytes(this, keys));
    }

    /** Returns what one key writes for so many points: a row of bits, or a payload each, padded to blocks of 16 bytes. */
    public int outputBytes(int points) {
        long bytes = (leafOf(points - 1L) + 1) * leafBytes();
        checkArgument(bytes <= Integer.MAX_VALUE, "so many outputs are too long for one buffer; evaluate them in runs");
        return (int) bytes;
    }

    long leafOf(long point) {
        return output == Output.BIT ? point >> 7 : point;
    }

    long leaves() {
        return leafOf(domain - 1) + 1;
    }

    int leafBytes() {
        return Math.max(BLOCK, Blocks.padded(payloadBytes));
    }

    int depth() {
        return Long.SIZE - Long.numberOfLeadingZeros(leaves() - 1);
    }

    /** Returns 1 if the path to a point turns right below a level. It is linear, so it also serves for a point's shares. */
    long turn(long point, int level) {
        return leafOf(point) >>> (depth() - 1 - level) & 1;
    }

    void checkPoints(long[] points) {
        checkArgument(
                Arrays.stream(points).allMatch(point -> point >= 0 && point < domain),
                "a point lies outside the domain");
    }

    void checkPayloads(int keys, byte[] payloads) {
        checkArgument(keys > 0, "there are no points");
        checkArgument(
                payloads.length == (long) keys * payloadBytes, "every point needs a payload of %s bytes", payloadBytes);
    }
}
