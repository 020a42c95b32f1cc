package dev.tacit.mpc.psi.internal;

import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Step 3 of PIR-PSI. Each contact has three masks, in three slots. The client knows which query belongs to which slot, and
 * the first server swaps each contact's masks about. The second server ends up with every query's block under its mask,
 * while neither server learns the slots, nor the client the swaps.
 *
 * @param masks r, by slot
 * @param blinds s, by slot
 * @param order the first half of the client's permutation
 */
public record MaskShuffle(byte[] masks, byte[] blinds, int[] order) {
    /** What the client's seed for the first server stands for. */
    public static MaskShuffle expand(Kernel kernel, byte[] seed, Lookup lookup) {
        AesCtr random = new AesCtr(kernel, seed);
        return new MaskShuffle(
                random.nextBytes(lookup.bytes()),
                random.nextBytes(lookup.bytes()),
                Shuffles.of(random, lookup.queries()));
    }

    /** What its seed for any other server stands for: a pad for that server's answers. */
    public static byte[] pad(Kernel kernel, byte[] seed, Lookup lookup) {
        return new AesCtr(kernel, seed).nextBytes(lookup.bytes());
    }

    /** The client's p0, for the first server: it cancels the blinds and all pads. */
    public byte[] correction(int[] slots, List<byte[]> pads, Lookup lookup) {
        return pads.stream().reduce(Rows.gather(blinds, slots, lookup.cells().rowBytes()), Rows::add);
    }

    /** The second half of the client's permutation, for the second server. */
    public int[] restOf(int[] slots) {
        int[] inverse = new int[order.length];
        IntStream.range(0, order.length).forEach(i -> inverse[order[i]] = i);
        return Arrays.stream(slots).map(slot -> inverse[slot]).toArray();
    }

    /** The first server's p1, for the second. */
    public byte[] swapped(Kernel kernel, Lookup lookup) {
        int bytes = lookup.cells().rowBytes();
        int[] swaps = Shuffles.inGroups(AesCtr.random(kernel), order.length, CuckooHash.WAYS);
        return Rows.gather(Rows.add(Rows.gather(masks, swaps, bytes), blinds), order, bytes);
    }
}
