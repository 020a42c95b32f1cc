package dev.tacit.mpc.genome.internal.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.testkit.Resaved;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferenceTest {
    private static final String FASTA = ">decoy\nxx\n>chr2 the second\nGCA\nC\nACAT\n>chr1\nTTTTTTTT\n";

    @TempDir
    Path directory;

    @Test
    void everyWayOfSavingAlignsAlike() throws IOException {
        for (String saved : Resaved.forms(FASTA, false)) {
            assertAligns(Files.writeString(directory.resolve("saved.fa"), saved));
        }
        Path packed = directory.resolve("packed.fa.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(FASTA.getBytes(StandardCharsets.US_ASCII));
        }
        assertAligns(packed);
    }

    @Test
    void anIndexedFileIsReadByItsIndex() throws IOException {
        Files.writeString(directory.resolve("indexed.fa.fai"), "2\t8\t7\t4\t5\n");
        assertAligns(Files.writeString(directory.resolve("indexed.fa"), ">other\nGCAC\nACAT\n"));
    }

    @ParameterizedTest
    @CsvSource({
        "ACGT, ': is not FASTA'",
        ">NC_000001.11/ACGT, ': has no chromosome'",
        ">1//AC*T, ':3: has a character that is no base'",
        ">1/AC/>chr1/AC, ':3: repeats a chromosome'"
    })
    void aFaultIsNamed(String lines, String message) throws IOException {
        Path file = Files.writeString(directory.resolve("bad.fa"), lines.replace('/', '\n'));
        assertThatThrownBy(() -> new Reference(file)).hasMessageStartingWith(file + message);
    }

    private static void assertAligns(Path file) throws IOException {
        try (Reference reference = new Reference(file)) {
            assertThat(reference.leftAlign(Variant.parse("2:5:ACA:A"))).isEqualTo(Variant.parse("2:1:GCA:G"));
        }
    }
}
