package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import htsjdk.samtools.SAMException;
import htsjdk.samtools.reference.FastaSequenceIndex;
import htsjdk.samtools.reference.FastaSequenceIndexEntry;
import htsjdk.samtools.reference.ReferenceSequenceFile;
import htsjdk.samtools.reference.ReferenceSequenceFileFactory;
import htsjdk.samtools.seekablestream.SeekablePathStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A reference FASTA, against which indels are left-aligned (Tan, Abecasis and Kang, 2015). For one thread. */
public final class Reference implements AutoCloseable {
    private final Path file;
    private final ReferenceSequenceFile sequences;
    private final Map<Integer, FastaSequenceIndexEntry> contigs = new HashMap<>();

    /** Reads an uncompressed file with a {@code .fai} beside it in place, and any other through a temporary copy. */
    public Reference(Path file) throws IOException {
        this.file = file;
        if (isIndexed(file)) {
            this.sequences = open(file);
            return;
        }
        // The open copy outlasts its name, so a server that is killed leaves nothing behind.
        try (ScratchDirectory scratch = ScratchDirectory.create()) {
            Path copy = scratch.path().resolve("reference.fa");
            FastaCopy.write(file, copy);
            this.sequences = open(copy);
        }
    }

    /** Returns the leftmost spelling of a variant, and refuses one whose REF is not the reference's. */
    public Variant leftAlign(Variant variant) {
        FastaSequenceIndexEntry contig = contigs.get(variant.contig());
        if (contig == null) {
            throw new IllegalArgumentException(file + " lacks a variant's chromosome");
        }
        long position = variant.position();
        String ref = variant.ref();
        String alt = variant.alt();
        checkArgument(
                position > 0
                        && position + ref.length() - 1 <= contig.getSize()
                        && agree(ref, bases(contig, position, ref.length())),
                "REF differs from %s; is that the right assembly?",
                file);
        while (position > 1
                && ref.length() != alt.length()
                && ref.charAt(ref.length() - 1) == alt.charAt(alt.length() - 1)) {
            String before = bases(contig, --position, 1);
            ref = before + ref.substring(0, ref.length() - 1);
            alt = before + alt.substring(0, alt.length() - 1);
        }
        return new Variant(variant.contig(), position, ref, alt);
    }

    @Override
    public void close() throws IOException {
        sequences.close();
    }

    private ReferenceSequenceFile open(Path indexed) throws IOException {
        try {
            FastaSequenceIndex index =
                    new FastaSequenceIndex(ReferenceSequenceFileFactory.getFastaIndexFileName(indexed));
            index.forEach(entry -> contigs.putIfAbsent(Variant.contigOf(entry.getContig()), entry));
            return ReferenceSequenceFileFactory.getReferenceSequenceFile(
                    file.toString(), new SeekablePathStream(indexed), index);
        } catch (SAMException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private static boolean isIndexed(Path file) throws IOException {
        if (!Files.exists(ReferenceSequenceFileFactory.getFastaIndexFileName(file))) {
            return false;
        }
        try (InputStream raw = Files.newInputStream(file)) {
            return raw.read() == '>';
        }
    }

    /** A code for an uncertain base, such as N, agrees with any. */
    private static boolean agree(String a, String b) {
        return IntStream.range(0, a.length())
                .allMatch(i -> a.charAt(i) == b.charAt(i)
                        || "ACGT".indexOf(a.charAt(i)) < 0
                        || "ACGT".indexOf(b.charAt(i)) < 0);
    }

    private String bases(FastaSequenceIndexEntry contig, long position, int count) {
        try {
            return Ascii.toUpperCase(sequences
                    .getSubsequenceAt(contig.getContig(), position, position + count - 1)
                    .getBaseString());
        } catch (SAMException e) {
            throw new IllegalArgumentException(file + " cannot be read; is its .fai file out of date?", e);
        }
    }
}
