package dev.tacit.mpc.app.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** Opens users' files, which may be compressed with gzip or bzip2 whatever their names. */
public final class InputFile {
    private static final int SIGNATURE = 4;

    private static final int PIECE = 1 << 16;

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
        return decode(open(file));
    }

    /** Returns the text as {@link #openText} does, for a reader of whole lines, which may have so many MiB each. */
    public static BufferedReader openLines(Path file, int maxMebibytes) throws IOException {
        return decode(new ShortLines(open(file), maxMebibytes));
    }

    /** Returns the whole text, and refuses one of more than so many MiB. */
    public static String readText(Path file, int maxMebibytes) throws IOException {
        // In pieces, so that refusing takes no more memory than the limit.
        List<byte[]> pieces = new ArrayList<>();
        try (InputStream in = withoutMark(open(file))) {
            try {
                for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
                    checkArgument(
                            pieces.size() < ((long) maxMebibytes << 20) / PIECE,
                            "%s: is over the limit of %s MiB",
                            file,
                            maxMebibytes);
                    pieces.add(piece);
                }
            } catch (IOException e) {
                throw explain(file, e);
            }
        }
        byte[] bytes = Bytes.concat(pieces.toArray(byte[][]::new));
        pieces.clear();
        if (!Utf8.isWellFormed(bytes)) {
            throw explain(file, new CharacterCodingException());
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** Returns a failure to read as one that names the file and the remedy. */
    public static IOException explain(Path file, IOException failure) {
        String problem = failure instanceof CharacterCodingException
                ? "is not UTF-8 text; save it as UTF-8"
                : failure instanceof EOFException ? "is cut off" : failure.getMessage();
        return new IOException(file + ": " + problem, failure);
    }

    private static BufferedReader decode(InputStream in) throws IOException {
        return new BufferedReader(new InputStreamReader(withoutMark(in), StandardCharsets.UTF_8.newDecoder()));
    }

    private static InputStream withoutMark(InputStream in) throws IOException {
        return BOMInputStream.builder().setInputStream(in).get();
    }
}
