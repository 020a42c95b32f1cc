package dev.tacit.mpc.internal.net;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads configuration files, which are UTF-8 and at most 1 MiB. */
final class SmallText {
    private static final int LIMIT = 1 << 20;

    private SmallText() {}

    static String read(Path file) throws IOException {
        if (!Files.isDirectory(file)) {
            // Not by its size, which a pipe does not have.
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(LIMIT + 1);
                if (bytes.length <= LIMIT) {
                    return new String(bytes, StandardCharsets.UTF_8).replace("\uFEFF", "");
                }
            }
        }
        throw new IOException(file + ": not a text file of at most 1 MiB");
    }
}
