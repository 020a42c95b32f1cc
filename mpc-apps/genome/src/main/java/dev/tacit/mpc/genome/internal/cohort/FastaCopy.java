package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tacit.mpc.app.internal.InputFile;
import htsjdk.samtools.reference.FastaReferenceWriter;
import htsjdk.samtools.reference.FastaReferenceWriterBuilder;
import htsjdk.samtools.util.SequenceUtil;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Copies the chromosomes of a FASTA, however it was saved, into an indexed one that can be read by offsets. */
final class FastaCopy {
    // The longest human chromosome has 249 million.
    private static final int MAX_BASES = 1 << 28;
    private static final int MAX_LINE_MEBIBYTES = 32;

    private final Path file;
    private final FastaReferenceWriter copy;
    private final BitSet copied = new BitSet();
    private @Nullable String name;
    private boolean wanted;
    private long lineNumber;
    private long length;

    private FastaCopy(Path file, FastaReferenceWriter copy) {
        this.file = file;
        this.copy = copy;
    }

    /** Writes the copy, and its {@code .fai} beside it. */
    static void write(Path file, Path target) throws IOException {
        try (BufferedReader text = InputFile.openLines(file, MAX_LINE_MEBIBYTES);
                FastaReferenceWriter copy = new FastaReferenceWriterBuilder()
                        .setFastaFile(target)
                        .setMakeDictOutput(false)
                        .build()) {
            new FastaCopy(file, copy).takeAll(text);
        }
    }

    private void takeAll(BufferedReader text) throws IOException {
        for (String line = next(text); line != null; line = next(text)) {
            if (line.startsWith(">")) {
                name = Splitter.on(CharMatcher.whitespace())
                        .split(line.substring(1).strip())
                        .iterator()
                        .next();
                int contig = Variant.contigOf(name);
                wanted = contig >= 0;
                check(!wanted || !copied.get(contig), "repeats a chromosome");
                length = 0;
            } else if (!line.isEmpty()) {
                append(line.getBytes(StandardCharsets.US_ASCII));
            }
        }
        checkArgument(!copied.isEmpty(), "%s: has no chromosome with a name such as 1 or chr1", file);
    }

    private void append(byte[] bases) throws IOException {
        if (name == null) {
            throw new IllegalArgumentException(file + ": is not FASTA, which starts with > and a name");
        }
        check(length + bases.length <= MAX_BASES, "is over the limit of 2^28 bases in a sequence");
        if (wanted) {
            for (byte base : bases) {
                check(base >= 0 && SequenceUtil.isIUPAC(base), "has a character that is no base");
            }
            if (length == 0) {
                copied.set(Variant.contigOf(name));
                copy.startSequence(name);
            }
            copy.appendBases(bases);
        }
        length += bases.length;
    }

    private @Nullable String next(BufferedReader text) throws IOException {
        try {
            String line = text.readLine();
            lineNumber++;
            return line == null ? null : line.strip();
        } catch (IOException e) {
            throw InputFile.explain(file, e);
        }
    }

    private void check(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(file + ":" + lineNumber + ": " + problem);
        }
    }
}
