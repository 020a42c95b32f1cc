package dev.tacit.mpc.pir;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;

/** What a client asks of a server: the kind's byte, a count of four bytes, and a body that depends on both. */
final class Request {
    static final String TOPIC = "pir";

    /** Asks for the manifest. */
    static final byte MANIFEST = 0;
    /** A seed, then each query's selector of the server's own chunk. */
    static final byte RAID = 1;
    /** For each of the two chunks, a key for each query. */
    static final byte DPF = 2;
    /** The count is a chunk's number, and the body one selector of it in the clear. */
    static final byte AUDIT = 3;

    static final int HEADER = 1 + Integer.BYTES;
    static final int MAX_BYTES = 4 << 20;

    private static final int MAX_QUERIES = 128;
    private static final int MAX_ANSWER_BYTES = 16 << 20;

    private Request() {}

    static byte[] of(byte kind, int count, byte[]... body) {
        return Bytes.concat(new byte[] {kind}, Ints.toByteArray(count), Bytes.concat(body));
    }

    static int maxQueries(Manifest manifest) {
        Layout layout = manifest.layout();
        return Ints.min(
                MAX_QUERIES,
                MAX_ANSWER_BYTES / layout.blockBytes() / layout.redundancy(),
                (MAX_BYTES - HEADER - BLOCK) / Kernel.rowBytes(manifest.rows()));
    }

    /** The selectors that a seed stands for in one chunk. Every request has a fresh seed. */
    static Buffer expand(Kernel kernel, byte[] seed, int chunk, int bytes) {
        return Buffer.allocateDirty(bytes).filledBy(new AesCtr(kernel, seed, chunk)::fill);
    }
}
