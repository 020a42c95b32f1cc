package dev.tacit.mpc.app.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** Opens users' files, which may be compressed with gzip or bzip2 whatever their names. */
public final class InputFile {
    private static final int SIGNATURE = 4;

    private InputFile() {}

    /** Returns the uncompressed bytes, buffered. A cut-off archive gives what it holds, then an {@link EOFException}. */
    public static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + ": is a directory, not a file");
        }
        if (!Files.exists(file)) {
            throw new NoSuchFileException(file.toString());
        }
        // A FileInputStream, because the stream of Files.newInputStream cannot be buffered over a pipe.
        InputStream in = new BufferedInputStream(new FileInputStream(file.toFile()), 1 << 16);
        try {
            in.mark(SIGNATURE);
            byte[] start = in.readNBytes(SIGNATURE);
            in.reset();
            if (GzipCompressorInputStream.matches(start, start.length)) {
                return new BufferedInputStream(Decompressed.gzip(in), 1 << 16);
            }
            return BZip2CompressorInputStream.matches(start, start.length)
                    ? new BufferedInputStream(Decompressed.bzip2(in), 1 << 16)
                    : in;
        } catch (IOException e) {
            in.close();
            throw explain(file, e);
        }
    }

    /** Returns the text, which must be UTF-8. Pass what reading it throws to {@link #explain}. */
    public static BufferedReader openText(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(
                BOMInputStream.builder().setInputStream(open(file)).get(), StandardCharsets.UTF_8.newDecoder()));
    }

    /** Returns the whole text, and refuses one of more than so many MiB. */
    public static String readText(Path file, int maxMebibytes) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Reader in = openText(file)) {
            char[] chunk = new char[1 << 16];
            try {
                for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                    checkArgument(
                            text.length() + count <= (long) maxMebibytes << 20,
                            "%s: is over the limit of %s MiB",
                            file,
                            maxMebibytes);
                    text.append(chunk, 0, count);
                }
            } catch (IOException e) {
                throw explain(file, e);
            }
        }
        return text.toString();
    }

    /** Returns a failure to read as one that names the file and the remedy. */
    public static IOException explain(Path file, IOException failure) {
        String problem = failure instanceof CharacterCodingException
                ? "is not UTF-8 text; save it as UTF-8"
                : failure instanceof EOFException ? "is cut off" : failure.getMessage();
        return new IOException(file + ": " + problem, failure);
    }
}
