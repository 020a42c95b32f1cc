package dev.tacit.mpc.pir;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a client hides which blocks it wants. Either way, one query fetches a block from every chunk. */
public enum Scheme {
    /**
     * Demmler, Herzberg and Schneider, "RAID-PIR" (2014). A server gets a bit for each block of its own chunk, and a seed
     * that stands for random bits in its others. Fewer servers than the redundancy see only random bits.
     */
    RAID,
    /** Each of exactly two servers gets keys to point functions, which grow with the logarithm of the number of blocks. */
    DPF;

    /** Returns each server's request for the rows {@code [chunk][query]}. */
    List<byte[]> requests(Kernel kernel, Manifest manifest, long[][] rows) {
        return this == RAID ? raid(kernel, manifest, rows) : dpf(kernel, manifest, rows);
    }

    private static List<byte[]> raid(Kernel kernel, Manifest manifest, long[][] rows) {
        AesCtr random = AesCtr.random(kernel);
        List<byte[]> seeds = Stream.generate(() -> random.nextBytes(BLOCK))
                .limit(rows.length)
                .toList();
        int stride = Kernel.rowBytes(manifest.rows());
        int queries = rows[0].length;
        List<byte[]> requests = new ArrayList<>();
        for (int chunk = 0; chunk < rows.length; chunk++) {
            try (Buffer flips = Buffer.allocate(queries * stride)) {
                for (int query = 0; query < queries; query++) {
                    flips.putByte(
                            query * stride + (int) (rows[chunk][query] / 8), (byte) (1 << rows[chunk][query] % 8));
                }
                for (int holder : manifest.layout().holdersOf(chunk)) {
                    if (holder != chunk) {
                        try (Buffer theirs = Request.expand(kernel, seeds.get(holder), chunk, flips.length())) {
                            kernel.xor(flips, theirs, flips);
                        }
                    }
                }
                requests.add(Request.of(Request.RAID, queries, seeds.get(chunk), flips.toByteArray()));
            }
        }
        return requests;
    }

    private static List<byte[]> dpf(Kernel kernel, Manifest manifest, long[][] rows) {
        Dpf dpf = Dpf.bits(manifest.rows());
        List<DpfKeys> first = dpf.generate(kernel, rows[0]);
        List<DpfKeys> second = dpf.generate(kernel, rows[1]);
        return IntStream.range(0, 2)
                .mapToObj(server -> Request.of(
                        Request.DPF,
                        rows[0].length,
                        first.get(server).toBytes(),
                        second.get(server).toBytes()))
                .toList();
    }
}
