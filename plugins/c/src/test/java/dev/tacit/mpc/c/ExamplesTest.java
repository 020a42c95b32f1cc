package dev.tacit.mpc.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Cost;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The programs of examples/c against gcc, and against the non-linear gates of Demmler's thesis, tables 5.2 to 5.5. */
@Tag("long")
class ExamplesTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(textBlock = """
            biometric,  Database INPUT_A; Sample INPUT_B, 9000, 98936
            kmeans,     Half INPUT_A; Half INPUT_B,       9000, 4991816
            gauss,      Matrix INPUT_A; Vector INPUT_B,   9000, 494215
            merge,      Table INPUT_A; Table INPUT_B,     900,  4990
            join,       Table INPUT_A; Table INPUT_B,     40,   443900
            cryptonets, Model INPUT_A; Image INPUT_B,     9,    107570
            minionn,    Model INPUT_A; Image INPUT_B,     200,  1838120
            """)
    void giveWhatGccGives(String name, String declarations, int bound, long thesis) throws Exception {
        Path file = Path.of(System.getProperty("tacit.root"), "examples", "c", name + ".c");
        Circuit circuit = AgainstGcc.read(file, Map.of());
        AgainstGcc.check(file, circuit, declarations, directory, bound, 1, AgainstGcc::secure);
        Cost cost = SelectionTimings.under("arithmetic+yao", circuit.program(2)).cost(2);
        assertThat(cost.andGates() + cost.multiplications()).isLessThanOrEqualTo(thesis);
    }
}
