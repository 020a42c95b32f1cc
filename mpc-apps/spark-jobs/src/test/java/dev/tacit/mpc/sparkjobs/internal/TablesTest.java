package dev.tacit.mpc.sparkjobs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class TablesTest {
    private static final Scoring SCORING = new Scoring(List.of("x.y"), 2, false);

    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = LocalSpark.start();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.504D", "1.5BD", "1.5F", "' 1.50 '"})
    void aNumberOfAnyTypeIsRoundedToTheDecimals(String cell) {
        assertThat(SCORING.inputs(table(cell), "id", Optional.empty()).head().getInt(1))
                .isEqualTo(150);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cast(null as int)", "'secret'", "double('NaN')", "98765432"})
    void anUnfitCellIsRefusedByItsColumnAlone(String cell) {
        assertThatThrownBy(() -> SCORING.checkCells(table(cell), Optional.empty()))
                .hasMessage("column x.y has a cell that is empty, no number, or of a size beyond 21474836.47;"
                        + " fill it in, or lower --decimals");
    }

    @Test
    void aModelNeedsNoColumnOfItsOwners() {
        Model model = new Model(ImmutableMap.of("x.y", 1L), 7);
        assertThat(SCORING.inputs(table("0"), "id", Optional.of(model)).head().getLong(1))
                .isEqualTo(-7);
    }

    @Test
    void aCohortOnAnotherAssemblyOrWithOtherRowsIsRefused(@TempDir Path home) throws IOException {
        String east = home.resolve("east").toString();
        List<String> both = List.of(east, home.resolve("west").toString());
        CohortTable.write(spark, new Cohort(3, Map.of(), Map.of()), Assembly.GRCH37, both);
        assertThat(CohortTable.read(spark, east, Assembly.GRCH37).codes()).isEqualTo(100);
        assertThat(Files.getPosixFilePermissions(Path.of(east)))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThatThrownBy(() -> CohortTable.read(spark, east, Assembly.GRCH38))
                .hasMessageContaining("is on the assembly GRCh37, not GRCh38");
        CohortTable.write(spark, new Cohort(3, Map.of(), Map.of()), Assembly.GRCH37, both);
        assertThatThrownBy(() -> CohortTable.read(spark, east, Assembly.GRCH37))
                .hasMessageContaining("does not hold its 3 patients and no others");
    }

    private static Dataset<Row> table(String cell) {
        return spark.sql("select 1 as ID, " + cell + " as `X.y`");
    }
}
