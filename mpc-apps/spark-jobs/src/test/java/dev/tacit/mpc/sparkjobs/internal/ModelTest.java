package dev.tacit.mpc.sparkjobs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "column,weight\nincome,1.5\nclaims,-0.25\ncutoff,700\n",
                "Risk model\r\n\r\nWeight;Column\r\n1,5;Income\r\n;\r\n-0,25; CLAIMS \r\n700;Cutoff\r\n"
            })
    void readsAModelAsPeopleSaveIt(String text) throws IOException {
        assertThat(read(text))
                .isEqualTo(new Model(ImmutableMap.of("income", 1_500_000L, "claims", -250_000L), 70_000_000_000L));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a,1 | needs a row for the column cutoff",
                "a,1 A,2 cutoff,0 | names a column for the second time",
                "a,1500 b,-777 cutoff,0 | add up to more than 2000",
                "a,1 cutoff,77700000000 | the cutoff is beyond 10000000000"
            })
    void refusesWhatCouldOverflowOrIsAmbiguousWithoutShowingIt(String rows, String problem) {
        assertThatThrownBy(() -> read("column,weight\n" + rows.replace(' ', '\n')))
                .hasMessageContaining(problem)
                .hasMessageNotContaining(",777");
    }

    private Model read(String text) throws IOException {
        return Model.read(Files.writeString(directory.resolve("model.csv"), text), 2);
    }
}
