package dev.tacit.mpc.sparkjobs.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job as two Spark applications with two executor JVMs each, one of which is killed in the middle of a partition. */
@Tag("long")
class TwoClustersTest {
    private static final String RETRY = "partitions afresh";

    /** The cells, weights and cutoff of the scoring, as they are or scaled. */
    private static final Pattern SECRETS =
            Pattern.compile("\\b(7654[345]\\d\\d|8765[456]\\d\\d|1\\.?234567|1371741)(\\d\\d|0{8})?\\b");

    @TempDir
    Path home;

    private Clusters clusters;

    @BeforeEach
    void install() throws IOException {
        clusters = new Clusters(home, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    }

    @AfterEach
    void stop() {
        clusters.close();
    }

    @Test
    void scoresExactlyWhenAListeningExecutorDies() throws Exception {
        int rows = 80_000;
        try (SparkSession spark = LocalSpark.start()) {
            spark.range(rows)
                    .selectExpr("id", "cast(7654321 + id * 37 % 1001 / 4 as decimal(12, 2)) as Income")
                    .write()
                    .parquet(home.resolve("east.parquet").toString());
            spark.range(rows - 1, -1, -1)
                    .selectExpr(
                            "cast(id as int) as customer", "8765432 + id * 91 % 257 as claims", "id % 2 = 0 as smokes")
                    .write()
                    .parquet(home.resolve("west.parquet").toString());
        }
        Files.writeString(
                home.resolve("model.csv"),
                "column,weight\nincome,1.234567\nclaims,-1.234567\nsmokes,-20\ncutoff,-1371741\n");
        LongPredicate passes = id -> 1_234_567 * (765_432_100 + id * 37 % 1001 * 25 - 876_543_200 - id * 91 % 257 * 100)
                        - (id % 2 == 0 ? 2_000_000_000 : 0)
                >= -1_371_741L * 100_000_000;
        long passing = LongStream.range(0, rows).filter(passes).count();
        assertThat(passing).isBetween(rows / 4L, rows * 3L / 4);

        Process east = clusters.submit(
                "east",
                2,
                "score",
                words("--table east.parquet --model model.csv --columns claims,smokes --partitions 4 --out east.out"));
        Process west = clusters.submit(
                "west",
                2,
                "score",
                words("--table west.parquet --id customer --columns Smokes,claims --partitions 4 --out west.out"));
        killAnExecutorMidRun("east", east);

        assertThat(List.of(clusters.output("east", east), clusters.output("west", west)))
                .allMatch(out -> out.contains(passing + " of 80000 records pass."));
        try (SparkSession spark = LocalSpark.start()) {
            for (String party : Clusters.PARTIES) {
                List<Row> opened = spark.read()
                        .parquet(home.resolve(party + ".out").toString())
                        .collectAsList();
                assertThat(opened).hasSize(rows).allMatch(row -> row.getBoolean(1) == passes.test(row.getLong(0)));
            }
        }
        for (String party : Clusters.PARTIES) {
            String logs = clusters.logs(party);
            assertThat(logs.contains(RETRY) && logs.contains("SparkListenerSQLExecutionStart"))
                    .isTrue();
            String key = Files.readAllLines(home.resolve(party + ".key")).get(2);
            // Spark's own metrics are numbers of this size too.
            String text = logs.replaceAll("\"[\\w ]+\":\"?\\d+", "");
            assertThat(SECRETS.matcher(text).results().map(found -> found.group()))
                    .isEmpty();
            assertThat(text.contains(key)).isFalse();
            // How any P-256 key starts in PKCS #8, such as the tasks': in Base64, in hexadecimal and as Java prints
            // bytes.
            assertThat(Stream.of("AgEAMBMGByqGSM49", "020100301306072a8648ce3d", "2, 1, 0, 48, 19, 6, 7, 42"))
                    .noneMatch(logs::contains);
            assertThat(logs.contains("Starting executor ID"))
                    .as("the executors' logs")
                    .isTrue();
            assertThat(clusters.scratch(party)).isEmptyDirectory();
        }
    }

    @Test
    void scansExactlyWhenADiallingExecutorDies() throws Exception {
        share("north", 300);
        share("south", 30);
        assertThat(Commands.run(
                                "genome-ask",
                                "--variant",
                                "22:200:A:G",
                                "--variant",
                                "chr22:300 A>G",
                                "--out",
                                home.resolve("east.query"),
                                home.resolve("west.query"))
                        .status())
                .isZero();

        List<Process> drivers = new ArrayList<>();
        for (String party : Clusters.PARTIES) {
            drivers.add(clusters.submit(
                    party,
                    2,
                    "genome-scan",
                    words(
                            "--cohort north.@ south.@ --assembly GRCh37 --threshold 5 --partitions 4 --query @.query --out @.answer"
                                    .replace("@", party))));
        }
        killAnExecutorMidRun("west", drivers.get(1));
        clusters.output("east", drivers.get(0));
        clusters.output("west", drivers.get(1));

        // Every sixth patient of each cohort.
        assertThat(Commands.run("genome-answer", home.resolve("east.answer"), home.resolve("west.answer"))
                        .out())
                .isEqualToIgnoringNewLines("Matching patients: " + (50 + 5));
        assertThat(clusters.logs("east").contains(RETRY)
                        && clusters.logs("west").contains(RETRY))
                .isTrue();
    }

    /** Every patient whose number a step divides carries that step's variant, so patient 0 has them all. */
    private void share(String name, int patients) throws IOException {
        StringBuilder vcf =
                new StringBuilder("##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT");
        IntStream.range(0, patients).forEach(patient -> vcf.append("\tP").append(patient));
        for (int step = 1; step <= 4 * patients + 10; step++) {
            vcf.append("\n22\t").append(100 * step).append("\t.\tA\tG\t.\tPASS\t.\tGT");
            for (int patient = 0; patient < patients; patient++) {
                vcf.append(patient % step == 0 ? "\t0/1" : "\t0/0");
            }
        }
        Path file = Files.writeString(home.resolve(name + ".vcf"), vcf.append('\n'));
        SparkSession spark = LocalSpark.start();
        try (spark) {
            Commands shared = Commands.run(
                    "genome-share",
                    "--vcf",
                    file,
                    "--assembly",
                    "GRCh37",
                    "--out",
                    home.resolve(name + ".east"),
                    home.resolve(name + ".west"));
            assertThat(shared.status()).as(shared.err()).isZero();
        }
    }

    /** Kills once one partition has its checkpoint and a task of a later wave has begun to write its own. */
    private void killAnExecutorMidRun(String party, Process driver) throws IOException, InterruptedException {
        while (!hasFile(clusters.scratch(party).toFile(), "partition\\d+-wave[1-9]\\.opened\\.part")) {
            if (driver.waitFor(10, TimeUnit.MILLISECONDS)) {
                throw new AssertionError("it ended too soon: " + clusters.output(party, driver));
            }
        }
        List<ProcessHandle> executors = driver.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
        assertThat(executors).hasSize(2);
        assertThat(executors.get(0).destroyForcibly()).isTrue();
    }

    private static boolean hasFile(File directory, String name) {
        File[] files = directory.listFiles();
        return files != null && Stream.of(files).anyMatch(file -> file.getName().matches(name) || hasFile(file, name));
    }

    private static String[] words(String line) {
        return line.split(" ");
    }
}
