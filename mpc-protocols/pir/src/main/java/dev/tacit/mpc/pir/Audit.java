package dev.tacit.mpc.pir;

import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds who answered wrongly for a chunk, with queries that have nothing to do with the client's. All holders get the same
 * random selector; where their answers differ it is halved down to one block, whose hash the manifest has. That names a
 * server with a damaged or altered copy. One that lies only now and then can hide among the holders.
 */
final class Audit {
    private static final int ATTEMPTS = 40;

    private final Kernel kernel;
    private final Manifest manifest;
    private final int chunk;
    private final List<Channel> holders;

    Audit(Kernel kernel, Manifest manifest, List<Channel> servers, int chunk) {
        this.kernel = kernel;
        this.manifest = manifest;
        this.chunk = chunk;
        this.holders =
                manifest.layout().holdersOf(chunk).stream().map(servers::get).toList();
    }

    PeerException blame() {
        AesCtr random = AesCtr.random(kernel);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            List<Integer> rows =
                    BitSet.valueOf(random.nextBytes(Kernel.rowBytes(manifest.rows()))).get(0, manifest.rows()).stream()
                            .boxed()
                            .toList();
            if (!rows.isEmpty() && disagreeOn(rows)) {
                while (rows.size() > 1) {
                    List<Integer> half = rows.subList(0, rows.size() / 2);
                    rows = disagreeOn(half) ? half : rows.subList(half.size(), rows.size());
                }
                List<ByteBuffer> answers = ask(rows);
                for (int i = 0; i < holders.size(); i++) {
                    if (!manifest.matches(rows.get(0) * manifest.layout().servers() + chunk, answers.get(i))) {
                        return holders.get(i).reject("answers with data that the publisher did not sign");
                    }
                }
            }
        }
        String others = holders.stream().skip(1).map(Channel::peer).collect(Collectors.joining(" or "));
        return holders.get(0).reject("or " + others + " answered with data that the publisher did not sign");
    }

    private boolean disagreeOn(List<Integer> rows) {
        return Set.copyOf(ask(rows)).size() > 1;
    }

    private List<ByteBuffer> ask(List<Integer> rows) {
        BitSet selector = new BitSet();
        rows.forEach(selector::set);
        byte[] request = Request.of(
                Request.AUDIT, chunk, Arrays.copyOf(selector.toByteArray(), Kernel.rowBytes(manifest.rows())));
        holders.forEach(holder -> holder.send(request));
        return holders.stream()
                .map(holder ->
                        ByteBuffer.wrap(holder.receiveBytes(manifest.layout().blockBytes())))
                .toList();
    }
}
