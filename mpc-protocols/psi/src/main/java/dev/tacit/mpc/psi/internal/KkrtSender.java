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
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Holds a key to the PRF of each of the receiver's bins, and sends its items' outputs in all three bins of each. */
public final class KkrtSender {
    private final Kernel kernel;
    private final CorrelatedOts ots;
    private final Channel channel;

    public KkrtSender(Kernel kernel, CorrelatedOts ots, Channel channel) {
        this.kernel = kernel;
        this.ots = ots;
        this.channel = channel;
    }

    /**
     * Offers rows of a distinct 16-byte item and its value.
     *
     * @param mostAsked how many items the receiver may have
     */
    public void send(byte[] rows, int valueBytes, int mostAsked) {
        int items = rows.length / (BLOCK + valueBytes);
        AesCtr random = AesCtr.random(kernel);
        byte[] codeKeys = random.nextBytes(KkrtCode.BYTES);
        channel.send(Bytes.concat(Ints.toByteArray(items), Ints.toByteArray(valueBytes), codeKeys));
        ByteBuffer request = ByteBuffer.wrap(channel.receiveBytes(Integer.BYTES + 2 * BLOCK));
        int asked = request.getInt();
        if (asked < 0 || asked > mostAsked) {
            throw channel.reject("has more than the " + mostAsked + " items that it may have");
        }
        byte[] cuckooKey = new byte[BLOCK];
        byte[] hashKey = new byte[BLOCK];
        request.get(cuckooKey).get(hashKey);
        CuckooHash bins = new CuckooHash(kernel, cuckooKey, CuckooHash.cellsFor(asked));
        try (Buffer secret = Buffer.allocateDirty(KkrtCode.BYTES);
                Buffer keys = Buffer.allocateDirty(bins.cells() * KkrtCode.BYTES)) {
            extend(hashKey, secret, keys);
            Prf prf = new Prf(new KkrtCode(kernel, codeKeys), bins, secret, keys, KkrtCode.tagBytes(asked, items));
            // In a random order, or the place of a match would tell the receiver where the item stands here.
            int[] order = Shuffles.of(random, items);
            for (int first = 0; first < items; first += KkrtCode.ITEMS_AT_ONCE) {
                channel.send(prf.outputs(
                        rows,
                        valueBytes,
                        Arrays.copyOfRange(order, first, Math.min(items, first + KkrtCode.ITEMS_AT_ONCE))));
            }
        }
    }

    /** The key of bin j is q[j] = t[j] ^ (code(r[j]) & s), for the receiver's item r[j]. */
    private void extend(byte[] hashKey, Buffer secret, Buffer keys) {
        AesCtr expansion;
        try (Buffer seeds = Buffer.allocateDirty(KkrtCode.BITS * BLOCK)) {
            ots.receiveRandom(channel, secret, seeds);
            new TweakableHash(kernel, hashKey).hash(seeds, seeds);
            expansion = new AesCtr(kernel, seeds.toByteArray(), Longs.fromByteArray(hashKey));
        }
        int bins = keys.length() / KkrtCode.BYTES;
        for (int first = 0; first < bins; first += CHUNK) {
            int count = Math.min(CHUNK, bins - first);
            int rowBytes = Kernel.rowBytes(count);
            try (Buffer u = channel.receive(KkrtCode.BITS * rowBytes);
                    Buffer q = Buffer.allocateDirty(u.length())) {
                expansion.fill(q);
                kernel.addSelected(secret, u, q, rowBytes);
                kernel.transpose(q, rowBytes, KkrtCode.BITS, count, keys.from(first * KkrtCode.BYTES), KkrtCode.BYTES);
            }
        }
    }

    private record Prf(KkrtCode code, CuckooHash bins, Buffer secret, Buffer keys, int tagBytes) {
        /** For each item and each of its bins, a tag and the padded value. */
        byte[] outputs(byte[] rows, int valueBytes, int[] chosen) {
            ByteBuffer out = ByteBuffer.allocate(chosen.length * CuckooHash.WAYS * (tagBytes + valueBytes));
            try (Buffer items = Buffer.allocateDirty(chosen.length * BLOCK);
                    Buffer words = Buffer.allocateDirty(chosen.length * KkrtCode.BYTES)) {
                for (int i = 0; i < chosen.length; i++) {
                    items.write(i * BLOCK, rows, chosen[i] * (BLOCK + valueBytes), BLOCK);
                }
                IntStream.range(0, KkrtCode.PARTS)
                        .forEach(part -> code.encode(part, items, words.slice(part * items.length(), items.length())));
                int[] candidates = bins.candidates(items);
                for (int way = 0; way < candidates.length; way++) {
                    int i = way / CuckooHash.WAYS;
                    for (int at = 0; at < KkrtCode.BYTES; at += Long.BYTES) {
                        long word = words.getLong(at / BLOCK * items.length() + i * BLOCK + at % BLOCK);
                        code.row.putLong(
                                at, keys.getLong(candidates[way] * KkrtCode.BYTES + at) ^ (word & secret.getLong(at)));
                    }
                    byte[] output = code.output(candidates[way]);
                    out.put(output, 0, tagBytes).put(rows, chosen[i] * (BLOCK + valueBytes) + BLOCK, valueBytes);
                    code.hash.pad(output, 0, out.array(), out.position() - valueBytes, out.position());
                }
            }
            return out.array();
        }
    }
}
