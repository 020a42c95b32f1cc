package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A server's shares, in a file for each AS. It holds the AS's newest upload and the last that reached both
 * servers, so that those which reach only this one lose nothing. Threads may share it.
 *
 * <p>A file is {@code TACITBGP}, the version 1, the number of uploads, each upload, and a CRC-32C. An upload is its id, the
 * hash of the algorithm and neighbours that it was made for, a byte that marks a stub, and the share after its length.
 */
final class ShareStore {
    static final int KEPT = 2;

    private static final byte[] MAGIC = "TACITBGP".getBytes(StandardCharsets.US_ASCII);
    private static final String DAMAGED = "%s: is damaged; delete it, and have the AS share again";
    private static final int VERSION = 1;
    private static final int UPLOAD_HEADER = 2 * Long.BYTES + 1 + Integer.BYTES;

    /** What an AS sent. Its id is random, and the same at both servers. */
    record Upload(long id, boolean stub, byte[] share) {
        /** What the servers compare: never zero, and different if the AS told them different things. */
        long label() {
            return id << 2 | (stub ? 3 : 1);
        }
    }

    private final Path directory;
    private final Topology topology;
    private final Algorithm algorithm;
    private final List<List<Upload>> uploads = new ArrayList<>();
    private long version;

    /** Reads what is stored. Shares that were made for other neighbours or the other algorithm do not count. */
    ShareStore(Path directory, Topology topology, Algorithm algorithm) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.topology = topology;
        this.algorithm = algorithm;
        WholeFile.deleteAbandonedDrafts(directory);
        for (int node = 0; node < topology.size(); node++) {
            uploads.add(Files.exists(path(node)) ? read(node) : List.of());
        }
    }

    /** Returns every AS's uploads, newest first. */
    synchronized List<List<Upload>> snapshot() {
        return List.copyOf(uploads);
    }

    /** Returns a number that changes with every upload. */
    synchronized long version() {
        return version;
    }

    /** Returns the id of an AS's newest upload, or 0. */
    synchronized long newest(int node) {
        return uploads.get(node).stream().mapToLong(Upload::id).findFirst().orElse(0);
    }

    /** Returns once the upload is on disk. Beside it stays the one of an id, or failing that the newest. */
    synchronized void put(int node, Upload upload, long spared) throws IOException {
        List<Upload> kept = Stream.concat(
                        Stream.of(upload),
                        uploads.get(node).stream().sorted(Comparator.comparing(each -> each.id() != spared)))
                .limit(KEPT)
                .toList();
        ByteBuffer out = ByteBuffer.allocate(
                MAGIC.length + 3 * Integer.BYTES + kept.size() * (UPLOAD_HEADER + upload.share().length));
        out.put(MAGIC).putInt(VERSION).putInt(kept.size());
        kept.forEach(each -> out.putLong(each.id())
                .putLong(purpose(node))
                .put((byte) (each.stub() ? 1 : 0))
                .putInt(each.share().length)
                .put(each.share()));
        out.putInt(checksum(out.array()));
        WholeFile.writePrivate(path(node), stream -> stream.write(out.array()));
        uploads.set(node, kept);
        version++;
    }

    private List<Upload> read(int node) throws IOException {
        byte[] bytes = Files.readAllBytes(path(node));
        ByteBuffer in = ByteBuffer.wrap(bytes);
        checkArgument(
                bytes.length > MAGIC.length + 2 * Integer.BYTES
                        && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length),
                "%s: is not a file of an AS's shares",
                path(node));
        int version = in.position(MAGIC.length).getInt();
        checkArgument(
                version == VERSION, "%s: has format version %s, which this release does not know", path(node), version);
        checkArgument(in.getInt(bytes.length - Integer.BYTES) == checksum(bytes), DAMAGED, path(node));
        List<Upload> found = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            int length = in.remaining() < UPLOAD_HEADER ? -1 : in.getInt(in.position() + UPLOAD_HEADER - Integer.BYTES);
            checkArgument(length >= 0 && length <= in.remaining() - UPLOAD_HEADER, DAMAGED, path(node));
            long id = in.getLong();
            boolean current = in.getLong() == purpose(node);
            Upload upload = new Upload(id, in.get() != 0, new byte[in.getInt()]);
            in.get(upload.share());
            if (current) {
                found.add(upload);
            }
        }
        return found;
    }

    private long purpose(int node) {
        Hasher hash = Hashing.sha256().newHasher().putString(algorithm.toString(), StandardCharsets.US_ASCII);
        Arrays.stream(topology.neighboursOf(node)).forEach(hash::putLong);
        return hash.hash().asLong();
    }

    private Path path(int node) {
        return directory.resolve("AS" + topology.asn(node) + ".shares");
    }

    private static int checksum(byte[] file) {
        return Hashing.crc32c().hashBytes(file, 0, file.length - Integer.BYTES).asInt();
    }
}
