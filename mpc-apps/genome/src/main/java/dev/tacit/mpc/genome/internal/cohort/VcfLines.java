package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.io.CountingInputStream;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.app.internal.ShortLines;
import htsjdk.samtools.SAMException;
import htsjdk.samtools.util.BlockCompressedInputStream;
import htsjdk.samtools.util.zip.InflaterFactory;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** The lines of a VCF that are not blank, with a progress bar. Bytes that are not UTF-8 stop nothing. */
final class VcfLines implements AutoCloseable {
    /** The default looks for a native library, and logs a stack trace without it. */
    private static final InflaterFactory JDK_INFLATER = new InflaterFactory() {
        @Override
        public Inflater makeInflater(boolean gzipCompatible) {
            return new Inflater(gzipCompatible);
        }
    };

    // 512 bytes for each of the most samples.
    private static final int MAX_LINE_MEBIBYTES = 32;

    private final Path file;
    private final CountingInputStream counted;
    private final BufferedReader text;
    private final Progress progress;
    private long shown;
    private long number;

    VcfLines(Path file) throws IOException {
        this.file = file;
        boolean blocked = Files.isRegularFile(file) && isBgzipped(file);
        // Cut between two blocks, such a file would read as a whole one with fewer variants.
        checkArgument(
                !blocked
                        || BlockCompressedInputStream.checkTermination(file)
                                == BlockCompressedInputStream.FileTermination.HAS_TERMINATOR_BLOCK,
                "%s: is cut off, since it lacks the last block that bgzip writes",
                file);
        this.counted = new CountingInputStream(
                blocked ? new BufferedInputStream(new FileInputStream(file.toFile())) : InputFile.open(file));
        InputStream plain = counted;
        if (blocked) {
            BlockCompressedInputStream blocks = new BlockCompressedInputStream(counted, JDK_INFLATER);
            blocks.setCheckCrcs(true);
            plain = blocks;
        }
        this.text = new BufferedReader(
                new InputStreamReader(new ShortLines(plain, MAX_LINE_MEBIBYTES), StandardCharsets.UTF_8), 1 << 16);
        this.progress = new Progress("Reading", blocked || file.toString().endsWith(".vcf") ? Files.size(file) : -1);
    }

    /** Returns null at the end. */
    @Nullable
    String next() throws IOException {
        try {
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                number++;
                progress.advance(counted.getCount() - shown);
                shown = counted.getCount();
                if (!line.isBlank()) {
                    return CharMatcher.is('\ufeff').trimLeadingFrom(line).strip();
                }
            }
            return null;
        } catch (IOException e) {
            throw InputFile.explain(file, e);
        } catch (SAMException e) {
            throw new IOException(file + ": is damaged after line " + number, e);
        }
    }

    IllegalArgumentException error(@Nullable String problem) {
        return new IllegalArgumentException(file + ":" + number + ": " + problem);
    }

    @Override
    public void close() throws IOException {
        progress.close();
        text.close();
    }

    private static boolean isBgzipped(Path file) throws IOException {
        try (InputStream start = new BufferedInputStream(Files.newInputStream(file))) {
            return BlockCompressedInputStream.isValidFile(start);
        }
    }
}
