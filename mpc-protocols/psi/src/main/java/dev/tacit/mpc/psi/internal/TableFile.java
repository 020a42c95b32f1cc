package dev.tacit.mpc.psi.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.PirTable;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.UserList;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/**
 * One server's file of one version: a header of 256 bytes, the rows of both tables, and the CRC-32C of all that.
 *
 * @param id 32 random bytes in hexadecimal, which all servers' files of the version have
 * @param oprfKey zero but for the first server of {@link ContactForm#OPRF}
 */
public record TableFile(String id, int place, Shape shape, BigInteger oprfKey, List<PirTable> tables) {
    public static final int ID_BYTES = 32;

    private static final byte[] MAGIC = "TACITCON".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final int HEADER = 256;

    /** Its name in the directory that {@link UserList#write} fills. */
    public static Path path(Path directory, int place) {
        return directory.resolve("server" + (place + 1) + ".users");
    }

    public static void write(Path file, byte[] id, int place, Shape shape, BigInteger oprfKey, WholeFile.Contents rows)
            throws IOException {
        WholeFile.writePrivate(file, out -> {
            CheckedOutputStream checked = new CheckedOutputStream(out, new CRC32C());
            checked.write(ByteBuffer.allocate(HEADER)
                    .put(MAGIC)
                    .putInt(VERSION)
                    .put(id)
                    .put((byte) place)
                    .put(shape.encode())
                    .put(BigIntegers.asUnsignedByteArray(Oprf.SCALAR_BYTES, oprfKey))
                    .array());
            rows.writeTo(checked);
            out.write(Ints.toByteArray((int) checked.getChecksum().getValue()));
        });
    }

    /** Checks the whole file, and maps its tables. */
    public static TableFile open(Kernel kernel, Path path) throws IOException {
        checkArgument(!Files.isDirectory(path), "%s: is a directory; name this server's own file in it", path);
        try (FileChannel file = FileChannel.open(path)) {
            ByteBuffer header = ByteBuffer.wrap(Channels.newInputStream(file).readNBytes(HEADER));
            checkArgument(
                    header.limit() == HEADER && Arrays.equals(next(header, MAGIC.length), MAGIC),
                    "%s: is not a server's file of users",
                    path);
            int version = header.getInt();
            checkArgument(
                    version == VERSION, "%s: has format version %s, which this release does not know", path, version);
            checkArgument(isWhole(file), "%s: is damaged, its checksum does not match", path);
            String id = HexFormat.of().formatHex(next(header, ID_BYTES));
            int place = header.get();
            Shape shape = Shape.decode(header);
            List<PirTable> tables = new ArrayList<>();
            long position = HEADER;
            for (Shape.Table table : shape.tables()) {
                tables.add(new PirTable(
                        kernel, file, position, table.rows(), shape.cells().rowBytes()));
                position += (long) table.rows() * shape.cells().rowBytes();
            }
            return new TableFile(
                    id, place, shape, new BigInteger(1, next(header, Oprf.SCALAR_BYTES)), List.copyOf(tables));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableFile file && file.id.equals(id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "version " + id.substring(0, 16);
    }

    private static boolean isWhole(FileChannel file) throws IOException {
        InputStream in = Channels.newInputStream(file.position(0));
        CheckedInputStream checked =
                new CheckedInputStream(ByteStreams.limit(in, file.size() - Integer.BYTES), new CRC32C());
        checked.transferTo(OutputStream.nullOutputStream());
        return Arrays.equals(
                in.readAllBytes(), Ints.toByteArray((int) checked.getChecksum().getValue()));
    }

    private static byte[] next(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }
}
