package dev.tacit.mpc.pir;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.Servers;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Fetches files or blocks of one version of a database, without telling the servers which. They see the client's address
 * and its number of queries, and must not collude as {@link Scheme} says.
 *
 * <p>Every block is checked against the signed manifest, also those fetched only as padding. So a wrong answer always ends
 * in a {@link PeerException}, and that says nothing about what was wanted. For one thread at a time.
 */
public final class PirClient implements AutoCloseable {
    /** Stands for the number of a block that was fetched only as padding. */
    static final int PADDING = -1;

    private final Kernel kernel;
    private final Scheme scheme;
    private final Servers servers;
    private final Manifest manifest;

    /** Connects to every server, settles on the newest version that all have, and checks its manifest. */
    public PirClient(Network network, X509Certificate publisher, Scheme scheme, Options options) {
        checkArgument(scheme == Scheme.RAID || network.peers().size() == 2, "point functions need exactly two servers");
        this.kernel = options.kernel();
        this.scheme = scheme;
        this.servers = new Servers(network, options, Request.TOPIC);
        try {
            this.manifest = fetchManifest(servers, publisher);
            checkArgument(
                    manifest.layout().servers() == network.peers().size(),
                    "the database has %s servers, and the network lists %s",
                    manifest.layout().servers(),
                    network.peers().size());
        } catch (RuntimeException e) {
            servers.close();
            throw e;
        }
    }

    /** Returns the table of contents. */
    public Manifest manifest() {
        return manifest;
    }

    /** Returns how many queries some files take: the most blocks that they have in one chunk. */
    public int queriesFor(Collection<String> names) {
        return byChunk(new Download(manifest, names).blocks()).stream()
                .mapToInt(List::size)
                .max()
                .orElseThrow();
    }

    /**
     * Fetches files and disconnects, so that the servers cannot time what follows. Once all have been verified, writes each
     * under its name below a directory.
     *
     * @param queries at least {@link #queriesFor} them; a number that is the same for all requests hides their sizes
     * @param progress hears of the bytes of every block that was wanted
     */
    public void download(Collection<String> names, int queries, Path directory, LongConsumer progress)
            throws IOException {
        Download download = new Download(manifest, names);
        download.into(directory, sink -> {
            fetchPadded(download.blocks(), queries, (block, contents) -> {
                sink.accept(block, contents);
                progress.accept(block == PADDING ? 0 : contents.length);
            });
            close();
        });
    }

    /** Fetches blocks with exactly so many queries, and hands on each once it has been verified. */
    public void fetch(Set<Integer> blocks, int queries, BiConsumer<Integer, byte[]> sink) {
        fetchPadded(blocks, queries, (block, contents) -> {
            if (block != PADDING) {
                sink.accept(block, contents);
            }
        });
    }

    private void fetchPadded(Set<Integer> blocks, int queries, BiConsumer<Integer, byte[]> sink) {
        checkArgument(
                blocks.stream().allMatch(block -> block >= 0 && block < manifest.blocks()),
                "a block lies outside the database");
        List<List<Integer>> wanted = byChunk(blocks);
        int needed = wanted.stream().mapToInt(List::size).max().orElseThrow();
        checkArgument(needed <= queries, "this request needs %s queries, and is limited to %s", needed, queries);
        for (int done = 0; done < queries; done += Request.maxQueries(manifest)) {
            int count = Math.min(Request.maxQueries(manifest), queries - done);
            // A query that a chunk does not need asks for its first row.
            long[][] rows = new long[wanted.size()][count];
            for (int chunk = 0; chunk < rows.length; chunk++) {
                for (int i = done; i < Math.min(done + count, wanted.get(chunk).size()); i++) {
                    rows[chunk][i - done] = wanted.get(chunk).get(i) / rows.length;
                }
            }
            byte[][][] found = exchange(rows);
            for (int chunk = 0; chunk < rows.length; chunk++) {
                for (int i = done; i < done + count; i++) {
                    sink.accept(
                            i < wanted.get(chunk).size() ? wanted.get(chunk).get(i) : PADDING, found[chunk][i - done]);
                }
            }
        }
    }

    /** Returns what all links have carried. */
    public Traffic traffic() {
        return servers.traffic();
    }

    @Override
    public void close() {
        servers.close();
    }

    private static Manifest fetchManifest(Servers servers, X509Certificate publisher) {
        String id = servers.chooseVersion();
        Channel first = servers.channels().get(0);
        first.send(Request.of(Request.MANIFEST, 0));
        Manifest manifest;
        try (Buffer encoding = first.receiveAtMost(Manifest.MAX_BYTES)) {
            checkArgument(
                    Hashing.sha256()
                            .hashBytes(encoding.asByteBuffer())
                            .toString()
                            .equals(id),
                    "is not the one that all servers have");
            manifest = Manifest.decode(encoding.toByteArray());
        } catch (IllegalArgumentException e) {
            throw first.reject("sent a manifest that " + e.getMessage());
        }
        if (!manifest.isSignedBy(publisher)) {
            throw first.reject("sent a manifest that the publisher has not signed ; check the publisher's certificate");
        }
        return manifest;
    }

    private List<List<Integer>> byChunk(Set<Integer> blocks) {
        int chunks = manifest.layout().servers();
        return IntStream.range(0, chunks)
                .mapToObj(chunk ->
                        blocks.stream().filter(block -> block % chunks == chunk).toList())
                .toList();
    }

    /** Returns the verified blocks {@code [chunk][query]}. */
    private byte[][][] exchange(long[][] rows) {
        Layout layout = manifest.layout();
        List<Channel> channels = servers.channels();
        Streams.forEachPair(channels.stream(), scheme.requests(kernel, manifest, rows).stream(), Channel::send);
        int bytes = rows[0].length * layout.blockBytes();
        byte[][][] blocks = new byte[rows.length][rows[0].length][];
        try (Buffer sums = Buffer.allocate(rows.length * bytes)) {
            for (int server = 0; server < channels.size(); server++) {
                try (Buffer answer = channels.get(server).receive(layout.redundancy() * bytes)) {
                    for (int i = 0; i < layout.redundancy(); i++) {
                        Buffer sum = sums.slice(layout.chunksOf(server).get(i) * bytes, bytes);
                        kernel.xor(sum, answer.slice(i * bytes, bytes), sum);
                    }
                }
            }
            for (int chunk = 0; chunk < rows.length; chunk++) {
                for (int query = 0; query < rows[chunk].length; query++) {
                    blocks[chunk][query] = sums.slice(chunk * bytes + query * layout.blockBytes(), layout.blockBytes())
                            .toByteArray();
                    if (!manifest.matches(
                            (int) rows[chunk][query] * rows.length + chunk, ByteBuffer.wrap(blocks[chunk][query]))) {
                        throw new Audit(kernel, manifest, channels, chunk).blame();
                    }
                }
            }
        }
        return blocks;
    }
}
