package dev.tacit.mpc.genome.internal.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttributeFileTest {
    private static final List<String> SAMPLES = List.of("a", "b", "c");

    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path directory;

    @Test
    void aSpreadsheetsFileReadsAsACleanOne() throws IOException {
        Map<String, long[]> clean = read("sample,age,blood_group\na,40,AB\nb,,O\nc,7.5,\n");
        Map<String, long[]> saved = read(
                "Our patients\n\nAge;Sample;Blood group\r\n7,5;C;n/a\r\n;;\r\n40.0;a; ab \r\nNA;b;o.\r\n1;other;A\r\n");

        assertThat(saved).usingRecursiveComparison().isEqualTo(clean);
        assertThat(notices).isEmpty();
    }

    @Test
    void missingRowsAndNumbersWithUnitsAreReported() throws IOException {
        assertThat(read("sample,age\na,40\nb,41 years\n").get("age")[2]).isEqualTo(AttributeCode.MISSING);
        assertThat(notices)
                .satisfiesExactly(
                        line -> assertThat(line).contains("no row for 1 of the 3"),
                        line -> assertThat(line).contains(":3: age is not a plain number"));
    }

    @Test
    void conflictingRowsAndFilesOfOtherSamplesAreRefused() {
        assertThatThrownBy(() -> read("sample,age\na,40\na,41\n"))
                .hasMessageContaining(":3: gives other values for the sample of line 2");
        assertThatThrownBy(() -> read("sample,age\nx,40\n")).hasMessageContaining("names none");
    }

    @Test
    void aDashBesideAPlusIsAValueAndRoundingIsNeverSilent() throws IOException {
        Map<String, long[]> codes = read("sample,her2,p\na,+,1e-9\nb,-,-\nc,,1\n");
        assertThat(codes.get("her2")[1]).isEqualTo(Condition.parse("her2=-").least());
        assertThat(codes.get("p")[1]).isEqualTo(AttributeCode.MISSING);
        assertThat(notices).singleElement().asString().contains(":2: p is rounded");
        assertThatThrownBy(() -> Condition.parse("p<5e-8")).hasMessageContaining("over 6 decimals");
        assertThatThrownBy(() -> Condition.parse("p=NA")).hasMessageContaining("no value");
    }

    private Map<String, long[]> read(String text) throws IOException {
        return new AttributeFile(Files.writeString(directory.resolve("a.csv"), text)).codes(SAMPLES, notices::add);
    }
}
