package dev.tacit.mpc.psi.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.psi.Kkrt;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Puts its items into cuckoo bins, learns each bin's PRF at its item, and looks for those outputs among the sender's. */
public final class KkrtReceiver {
    private final Kernel kernel;
    private final CorrelatedOts ots;
    private final Channel channel;

    public KkrtReceiver(Kernel kernel, CorrelatedOts ots, Channel channel) {
        this.kernel = kernel;
        this.ots = ots;
        this.channel = channel;
    }

    /** Takes distinct items of 16 bytes, and returns the sender's values by the numbers of those that it has. */
    public SortedMap<Integer, byte[]> receive(byte[] items) {
        int count = items.length / BLOCK;
        AesCtr random = AesCtr.random(kernel);
        byte[] cuckooKey = random.nextBytes(BLOCK);
        byte[] hashKey = random.nextBytes(BLOCK);
        CuckooHash hash = new CuckooHash(kernel, cuckooKey, CuckooHash.cellsFor(count));
        int[] bins;
        try (Buffer blocks = Buffer.copyOf(items)) {
            bins = hash.place(hash.candidates(blocks))
                    .orElseThrow(() -> new IllegalStateException(
                            "cuckoo hashing failed, as it does less than once in 2^40 times"));
        }
        channel.send(Bytes.concat(Ints.toByteArray(count), cuckooKey, hashKey));
        ByteBuffer offer = ByteBuffer.wrap(channel.receiveBytes(2 * Integer.BYTES + KkrtCode.BYTES));
        int offered = offer.getInt();
        int valueBytes = offer.getInt();
        if (offered < 0
                || offered > Kkrt.MAX_ITEMS
                || valueBytes < 0
                || valueBytes > Kkrt.MAX_VALUE_BYTES + Character.BYTES) {
            throw channel.reject("offers more items or longer values than are allowed");
        }
        KkrtCode code = new KkrtCode(kernel, Arrays.copyOfRange(offer.array(), offer.position(), offer.limit()));
        return match(code, extend(code, hashKey, items, bins), offered, valueBytes);
    }

    /** Sends u = t ^ G(other seed) ^ codewords, with zeros for an empty bin, and returns the PRF's output for each item. */
    private byte[] extend(KkrtCode code, byte[] hashKey, byte[] items, int[] bins) {
        AesCtr zeros;
        AesCtr ones;
        try (Buffer first = Buffer.allocateDirty(KkrtCode.BITS * BLOCK);
                Buffer second = Buffer.allocateDirty(first.length())) {
            ots.sendRandom(channel, first);
            new TweakableHash(kernel, hashKey).hashPairs(first, ots.delta(), first, second);
            zeros = new AesCtr(kernel, first.toByteArray(), Longs.fromByteArray(hashKey));
            ones = new AesCtr(kernel, second.toByteArray(), Longs.fromByteArray(hashKey));
        }
        byte[] outputs = new byte[items.length / BLOCK * Sha256.BYTES];
        for (int first = 0; first < bins.length; first += CHUNK) {
            int[] some = Arrays.copyOfRange(bins, first, Math.min(bins.length, first + CHUNK));
            int rowBytes = Kernel.rowBytes(some.length);
            try (Buffer t = Buffer.allocateDirty(KkrtCode.BITS * rowBytes);
                    Buffer scratch = Buffer.allocateDirty(t.length())) {
                Buffer u = codewords(code, items, some);
                zeros.fill(t);
                ones.fill(scratch);
                kernel.xor(u, t, u);
                kernel.xor(u, scratch, u);
                channel.send(u);
                kernel.transpose(t, rowBytes, KkrtCode.BITS, some.length, scratch, KkrtCode.BYTES);
                for (int i = 0; i < some.length; i++) {
                    if (some[i] != CuckooHash.EMPTY) {
                        scratch.read(i * KkrtCode.BYTES, code.row.array(), 0, KkrtCode.BYTES);
                        System.arraycopy(code.output(first + i), 0, outputs, some[i] * Sha256.BYTES, Sha256.BYTES);
                    }
                }
            }
        }
        return outputs;
    }

    /** A row for each bit of the code, with a column for each bin. */
    private Buffer codewords(KkrtCode code, byte[] items, int[] bins) {
        int rowBytes = Kernel.rowBytes(bins.length);
        Buffer rows = Buffer.allocateDirty(KkrtCode.BITS * rowBytes);
        try (Buffer placed = Buffer.allocate(bins.length * BLOCK);
                Buffer words = Buffer.allocateDirty(placed.length())) {
            for (int i = 0; i < bins.length; i++) {
                if (bins[i] != CuckooHash.EMPTY) {
                    placed.write(i * BLOCK, items, bins[i] * BLOCK, BLOCK);
                }
            }
            for (int part = 0; part < KkrtCode.PARTS; part++) {
                code.encode(part, placed, words);
                kernel.transpose(
                        words, BLOCK, bins.length, 8 * BLOCK, rows.from(part * 8 * BLOCK * rowBytes), rowBytes);
            }
        }
        return rows;
    }

    private SortedMap<Integer, byte[]> match(KkrtCode code, byte[] outputs, int offered, int valueBytes) {
        int count = outputs.length / Sha256.BYTES;
        int tagBytes = KkrtCode.tagBytes(count, offered);
        TagIndex index = new TagIndex(item -> ByteBuffer.wrap(outputs).getLong(item * Sha256.BYTES));
        IntStream.range(0, count).forEach(index::add);
        SortedMap<Integer, byte[]> found = new TreeMap<>();
        for (int first = 0; first < offered; first += KkrtCode.ITEMS_AT_ONCE) {
            byte[] theirs = channel.receiveBytes(
                    Math.min(KkrtCode.ITEMS_AT_ONCE, offered - first) * CuckooHash.WAYS * (tagBytes + valueBytes));
            for (int next = 0; next < theirs.length; next += tagBytes + valueBytes) {
                int at = next;
                int item = index.find(
                        ByteBuffer.wrap(theirs).getLong(at),
                        own -> Arrays.equals(
                                outputs, own * Sha256.BYTES, own * Sha256.BYTES + tagBytes, theirs, at, at + tagBytes));
                if (item >= 0) {
                    byte[] value = Arrays.copyOfRange(theirs, at + tagBytes, at + tagBytes + valueBytes);
                    code.hash.pad(
                            Arrays.copyOfRange(outputs, item * Sha256.BYTES, (item + 1) * Sha256.BYTES),
                            0,
                            value,
                            0,
                            valueBytes);
                    found.put(item, value);
                }
            }
        }
        return found;
    }
}
