package dev.tacit.mpc.app.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives every byte that a compressed stream holds before it is cut off, and then an {@link EOFException}. It reports
 * nothing as available, since a buffer that reads ahead would lose its bytes to the exception.
 */
final class Decompressed {
    private Decompressed() {}

    static InputStream gzip(InputStream packed) throws IOException {
        return new GZIPInputStream(packed) {
            @Override
            public int available() {
                return 0;
            }
        };
    }

    @SuppressWarnings("InputStreamSlowMultibyteRead") // The decoder itself goes byte by byte.
    static InputStream bzip2(InputStream packed) throws IOException {
        InputStream plain = new BZip2CompressorInputStream(packed, true);
        // The inherited bulk read returns what it has when a later byte fails, and the next read throws.
        return new InputStream() {
            private @Nullable IOException failure;

            @Override
            public int read() throws IOException {
                if (failure == null) {
                    try {
                        return plain.read();
                    } catch (IOException e) {
                        failure = packed.read() < 0 ? new EOFException(e.getMessage()) : e;
                    }
                }
                throw failure;
            }

            @Override
            public void close() throws IOException {
                plain.close();
            }
        };
    }
}
