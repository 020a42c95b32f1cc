package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads the bytes of a design, and words the errors that all its formats share. */
final class SourceFile {
    private static final int MAX_MEBIBYTES = 128;

    private SourceFile() {}

    /** Returns all of it but a byte-order mark. */
    static byte[] read(Path file, InputStream contents) throws IOException {
        byte[] bytes = contents.readNBytes((MAX_MEBIBYTES << 20) + 1);
        checkArgument(bytes.length <= MAX_MEBIBYTES << 20, "%s: is over the limit of %s MiB", file, MAX_MEBIBYTES);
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
