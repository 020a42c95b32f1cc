package dev.tacit.mpc.sparkjobs.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VariantQueryFormat;
import dev.tacit.mpc.genome.internal.engine.ScanProgram;
import dev.tacit.mpc.testkit.Released;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Opens the genome scan's files of format version 1. */
@Tag("long")
class ReleasedCohortsTest {
    @Test
    void theQuerysCodeIsInTheCohort() throws IOException {
        long code = VariantQueryFormat.encode(Variant.parse("22:100:A:G"));
        assertThat(GenomeScan.accept(shares("query0"), 0).codes().getLong(0)
                        ^ GenomeScan.accept(shares("query1"), 1).codes().getLong(0))
                .isEqualTo(code);
        try (SparkSession spark = LocalSpark.start()) {
            long[] east = codes(spark, "east");
            long[] west = codes(spark, "west");
            assertThat(IntStream.range(0, east.length).mapToLong(i -> east[i] ^ west[i]))
                    .hasSize(100)
                    .contains(code);
        }
    }

    @Test
    void anAnswerOpens() throws IOException {
        assertThat(GenomeScan.open(List.of(shares("answer0"), shares("answer1"))))
                .isEqualTo(5);
    }

    private static long[] codes(SparkSession spark, String server) {
        byte[] share = CohortTable.read(
                        spark, Released.sample("1/spark/" + server).toString(), Assembly.GRCH37)
                .rows()
                .head()
                .getAs(ScanProgram.GENOMES);
        return Values.ofBytes(VariantQueryFormat.CODE, share).toLongs();
    }

    private static Shares shares(String name) throws IOException {
        return Shares.read(Released.sample("1/spark/" + name));
    }
}
