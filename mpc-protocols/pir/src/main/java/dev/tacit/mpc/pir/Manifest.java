package dev.tacit.mpc.pir;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.math.LongMath;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Identity;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The public, signed table of contents of one version of a database, with a SHA-256 of every file and every block.
 * Immutable.
 */
public final class Manifest {
    /** Its name in a database's directory. */
    public static final String FILE_NAME = "manifest";

    static final int MAX_BYTES = 256 << 20;
    static final int HASH_BYTES = 32;

    private static final String MAGIC = "TACITPIR";
    private static final int VERSION = 1;
    private static final int SIGNATURE_ROOM = 2048;

    /**
     * A file.
     *
     * @param name a relative path with slashes
     * @param offset where it starts among the joined files
     */
    public record Entry(String name, long offset, long size, String sha256) {}

    private final byte[] encoding;
    private final String id;
    private final Instant published;
    private final Layout layout;
    private final Map<String, Entry> files = new LinkedHashMap<>();
    private final int rows;
    private final int hashesAt;
    private final int signedBytes;

    private Manifest(byte[] encoding) throws IOException {
        ByteArrayInputStream rest = new ByteArrayInputStream(encoding);
        DataInputStream in = new DataInputStream(rest);
        checkArgument(
                new String(in.readNBytes(MAGIC.length()), StandardCharsets.US_ASCII).equals(MAGIC),
                "is not a manifest");
        int version = in.readInt();
        checkArgument(version == VERSION, "has format version %s, which this release does not know", version);
        this.encoding = encoding;
        this.id = Hashing.sha256().hashBytes(encoding).toString();
        this.published = Instant.ofEpochMilli(in.readLong());
        this.layout = new Layout(in.readInt(), in.readInt(), in.readInt());
        long offset = 0;
        for (int left = in.readInt(); left > 0; left--) {
            Entry entry = new Entry(
                    in.readUTF(), offset, in.readLong(), HexFormat.of().formatHex(in.readNBytes(HASH_BYTES)));
            checkName(entry.name());
            checkArgument(
                    entry.size() >= 0
                            && entry.size() < 1L << 50
                            && offset < 1L << 50
                            && files.put(entry.name(), entry) == null,
                    "lists a file wrongly");
            offset += entry.size();
        }
        this.rows = rowsFor(layout, offset);
        this.hashesAt = encoding.length - rest.available();
        in.skipNBytes((long) rows * layout.servers() * HASH_BYTES);
        this.signedBytes = encoding.length - rest.available();
    }

    /** Reads a manifest without checking its signature. */
    public static Manifest read(Path file) throws IOException {
        checkArgument(Files.size(file) <= MAX_BYTES, "%s: is too long for a manifest", file);
        try {
            return decode(Files.readAllBytes(file));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /** Returns what tells this version from all others: the SHA-256 of its encoding, in hexadecimal. */
    public String id() {
        return id;
    }

    /** Returns when it was built. */
    public Instant published() {
        return published;
    }

    /** Returns how the database is spread. */
    public Layout layout() {
        return layout;
    }

    /** Returns the files by name, in their order in the database. */
    public Map<String, Entry> files() {
        return Collections.unmodifiableMap(files);
    }

    /** Returns the number of blocks, with those of zeros that make the chunks equal. */
    public int blocks() {
        return rows * layout.servers();
    }

    /** Returns the name of a chunk's file in the database's directory. */
    public String chunkFile(int chunk) {
        return id.substring(0, 16) + ".chunk" + (chunk + 1);
    }

    /** Returns whether the holder of a certificate signed it. */
    public boolean isSignedBy(X509Certificate publisher) {
        try {
            Signature signature = signature(publisher.getPublicKey());
            signature.initVerify(publisher.getPublicKey());
            signature.update(encoding, 0, signedBytes);
            return signature.verify(encoding, signedBytes, encoding.length - signedBytes);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }

    /** The message of the exception continues a sentence about the manifest. */
    static Manifest decode(byte[] encoding) {
        try {
            return new Manifest(encoding);
        } catch (IOException e) {
            throw new IllegalArgumentException("is cut off or garbled", e);
        }
    }

    static Manifest sign(Layout layout, List<Entry> files, byte[] blockHashes, Identity publisher) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.write(MAGIC.getBytes(StandardCharsets.US_ASCII));
        out.writeInt(VERSION);
        out.writeLong(System.currentTimeMillis());
        IntStream.of(layout.servers(), layout.redundancy(), layout.blockBytes(), files.size())
                .forEach(out::writeInt);
        for (Entry file : files) {
            out.writeUTF(file.name());
            out.writeLong(file.size());
            out.write(HexFormat.of().parseHex(file.sha256()));
        }
        out.write(blockHashes);
        byte[] signed = out.toByteArray();
        checkArgument(
                signed.length <= MAX_BYTES - SIGNATURE_ROOM,
                "the manifest would be over its limit of 256 MiB; publish fewer files");
        try {
            Signature signature = signature(publisher.privateKey());
            signature.initSign(publisher.privateKey());
            signature.update(signed);
            return decode(Bytes.concat(signed, signature.sign()));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("the publisher's key cannot sign: " + e.getMessage(), e);
        }
    }

    /** The blocks of each chunk. */
    static int rowsFor(Layout layout, long bytes) {
        long rows = Math.max(
                1, LongMath.divide(bytes, (long) layout.blockBytes() * layout.servers(), RoundingMode.CEILING));
        checkArgument(rows * layout.servers() <= 1 << 22, "has more than 2^22 blocks; choose larger ones");
        return (int) rows;
    }

    /** Refuses whatever could lead out of a directory on any common system, or could fool a terminal. */
    static void checkName(String name) {
        checkArgument(
                Splitter.on('/')
                        .splitToStream(name)
                        .noneMatch(part -> part.matches("(?s)[. ]*|[A-Za-z]:.*|.*[\\\\\\p{Cc}].*")),
                "names a file '%s', but a name must be a relative path without '..', backslashes or control characters",
                name.replaceAll("\\p{Cc}", "?"));
    }

    byte[] encoding() {
        return encoding;
    }

    int rows() {
        return rows;
    }

    boolean matches(int block, ByteBuffer contents) {
        int at = hashesAt + block * HASH_BYTES;
        return Arrays.equals(
                Hashing.sha256().hashBytes(contents).asBytes(), 0, HASH_BYTES, encoding, at, at + HASH_BYTES);
    }

    private static Signature signature(java.security.Key key) throws GeneralSecurityException {
        return Signature.getInstance(key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
    }
}
