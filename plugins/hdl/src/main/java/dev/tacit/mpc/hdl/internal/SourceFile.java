package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the bytes of a design, and words the errors that all its formats share. */
final class SourceFile {
    private static final int MAX_MEBIBYTES = 128;

    private static final int PIECE = 1 << 16;

    private SourceFile() {}

    /** Returns all of it but a byte-order mark. */
    static byte[] read(Path file, InputStream contents) throws IOException {
        // In pieces, so that refusing takes no more memory than the limit.
        List<byte[]> pieces = new ArrayList<>();
        for (byte[] piece = contents.readNBytes(PIECE); piece.length > 0; piece = contents.readNBytes(PIECE)) {
            checkArgument(
                    pieces.size() < (MAX_MEBIBYTES << 20) / PIECE,
                    "%s: is over the limit of %s MiB",
                    file,
                    MAX_MEBIBYTES);
            pieces.add(piece);
        }
        byte[] bytes = Bytes.concat(pieces.toArray(byte[][]::new));
        byte[] mark = "\ufeff".getBytes(StandardCharsets.UTF_8);
        return Arrays.equals(Arrays.copyOf(bytes, mark.length), mark)
                ? Arrays.copyOfRange(bytes, mark.length, bytes.length)
                : bytes;
    }

    static IllegalArgumentException stateful(String where) {
        return new IllegalArgumentException(
                where + ": has a latch or a flip-flop, and only combinational logic can be computed;"
                        + " assign every signal on every path, and unroll what is clocked");
    }
}
