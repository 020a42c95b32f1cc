package dev.tacit.mpc.spark;

import static com.google.common.base.Preconditions.checkState;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.gmw.Gmw;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both organisations share one local Spark here, with slots for both. The jobs' tests give each its own cluster. */
@Tag("long")
class JointSessionTest {
    private static final Partitioning THIRDS = new Partitioning("id", 3, 16);
    private static final Type VALUE = Type.sint(32);
    private static final AtomicInteger FAULTS = new AtomicInteger();
    private static final AtomicInteger TASK_CALLS = new AtomicInteger();

    /** Opens each row's sum to party 0, and keeps the total of each batch as shares. */
    private static final RowProgram SUMS = rows -> Program.build(p -> {
        if (TaskContext.get() != null) {
            TASK_CALLS.incrementAndGet();
        }
        SecretInt sum = p.input("a", Party.of(0), VALUE, rows)
                .add(p.input("b", Party.of(1), VALUE, rows))
                .add(p.input("bonus", Party.of(1), VALUE));
        p.output("sum", sum, Party.of(0));
        p.outputShares("total", sum.sumLanes(), Shares.Form.ADDITIVE);
    });

    private static SparkSession spark;

    @TempDir
    Path scratch;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local[6]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @BeforeEach
    void reset() {
        TASK_CALLS.set(0);
    }

    @Test
    void alignsRowsOfAnyOrderAndKeyWidthAndOpensOnlyToTheRecipient() throws IOException {
        Dataset<Row> shuffled = spark.range(100)
                .selectExpr("cast(99 - id as int) as ID", "cast(-3 * (99 - id) as short) as B")
                .repartition(5);
        List<List<Row>> opened = both(joint -> {
            JointResult result = run(joint, joint.me().index() == 0 ? numbers() : shuffled, SUMS);
            assertThat(result.count()).isEqualTo(100);
            assertThat(total(joint, result)).isEqualTo(-4950 + 700);
            assertThat(permissions(joint)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(files(joint, ".inputs")).isEmpty();
            return result.rows().collectAsList();
        });
        assertThat(opened.get(0)).hasSize(100).allMatch(row -> row.getLong(1) == 7 - row.getLong(0));
        assertThat(opened.get(1)).hasSize(100).allMatch(row -> row.size() == 1);
        try (Stream<Path> left = Files.walk(scratch)) {
            assertThat(left.map(path -> path.getFileName().toString())).noneMatch(name -> name.startsWith("tacit-"));
        }
    }

    @Test
    void takesTextKeysArraysAndBinaryAndLeavesEmptyPartitionsOut() {
        RowProgram wide = rows -> Program.build(p -> {
            SecretInt pairs = p.input("a", Party.of(0), Type.uint(8), 2 * rows);
            SecretInt bytes = p.input("b", Party.of(1), Type.uint(72), rows);
            p.output("ordered", pairs.gather(rows, row -> 2 * row).lessThan(pairs.gather(rows, row -> 2 * row + 1)));
            p.output("echo", bytes);
        });
        Dataset<Row> table = spark.sql(
                "select 'Zo\u00eb' collate utf8_lcase as id, array(1, 2) as a, cast('nine byte' as binary) as b");
        assertThat(both(joint -> joint.run(table, THIRDS, wide, Map.of()).rows().head()))
                .allSatisfy(row -> {
                    assertThat(row.getString(0)).isEqualTo("Zo\u00eb");
                    assertThat(row.getBoolean(1)).isTrue();
                    assertThat((byte[]) row.get(2)).asString().isEqualTo("nine byte");
                });
    }

    @Test
    void refusesOtherKeysProgramsAndPartitioningsBeforeAnyTask() {
        Dataset<Row> others = numbers().withColumn("id", col("id").plus(1));
        assertThat(failures(joint -> run(joint, joint.me().index() == 0 ? numbers() : others, SUMS)))
                .allMatch(message -> message.contains("has other keys than the 100 of this side"));

        RowProgram other = rows -> SUMS.forRows(rows).in(Gmw.SHARING).optimizedFor(Program.Goal.SIZE);
        assertThat(failures(joint -> run(joint, numbers(), joint.me().index() == 0 ? SUMS : other)))
                .allMatch(message -> message.contains("disagrees on the program's digest"));

        assertThat(failures(joint -> joint.run(
                        numbers(), new Partitioning("id", 2 + joint.me().index(), 16), SUMS, constants(joint))))
                .allMatch(message -> message.contains("disagrees on the number of partitions"));
        assertThat(TASK_CALLS).hasValue(0);
    }

    @Test
    void refusesASumThatHasAsManyLanesAsAFullBatch() {
        RowProgram telling = rows -> Program.build(p -> p.output(
                "total", p.input("a", Party.of(0), VALUE, rows).sumLanes().broadcast(THIRDS.batch())));
        assertThat(failures(joint -> joint.run(numbers(), THIRDS, telling, Map.of())))
                .allMatch(message -> message.contains("would open a partial result"));
    }

    @Test
    void refusesAProgramThatOpensWhatAPartitionAddsUpTo() {
        RowProgram telling = rows -> Program.build(
                p -> p.output("total", p.input("a", Party.of(0), VALUE, rows).sumLanes()));
        assertThat(failures(joint -> joint.run(numbers(), THIRDS, telling, Map.of())))
                .allMatch(message -> message.contains("would open a partial result"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "id | if(id = 5, 987654321987, id) | column 'a' has a cell that is empty or does not fit int32",
                "id | if(id = 5, null, id) | column 'a' has a cell that is empty or does not fit int32",
                "greatest(id, 1) | id | two rows have the same key",
                "nullif(id, 5) | id | a row has no key",
                "id | id / 2 | column a is of type double, and cannot feed int32[1]"
            })
    void namesAnUnfitCellToItsOwnerWithoutShowingIt(String key, String cell, String problem) {
        Dataset<Row> unfit = spark.range(100).selectExpr(key + " as id", cell + " as a");
        List<String> messages = failures(joint -> run(joint, joint.me().index() == 0 ? unfit : numbers(), SUMS));
        assertThat(messages.get(0)).isEqualTo(problem);
        assertThat(messages.get(1)).startsWith("north ").doesNotContain("cell", "key", "column");
        assertThat(TASK_CALLS).hasValue(0);
    }

    @Test
    void computesAFailedPartitionAfreshOnBothSides() {
        FAULTS.set(2);
        assertThat(both(joint -> total(joint, run(joint, numbers(), faulty())))).containsOnly(-4250L);
        assertThat(FAULTS).hasValueLessThan(0);
    }

    @Test
    void givesUpWhenRetriesGetNowhere() {
        FAULTS.set(Integer.MAX_VALUE);
        assertThat(failures(joint -> run(joint, numbers(), faulty())))
                .allMatch(message -> message.contains("finished no partition in 4 attempts"));
    }

    @Test
    void refusesToReduceAShareThatOneSideComputedAgain() {
        assertThat(failures(joint -> {
                    JointResult result = run(joint, numbers(), SUMS);
                    Path old = files(joint, "partition0-wave0.shares").get(0);
                    run(joint, numbers(), SUMS);
                    if (joint.me().index() == 1) {
                        Path again = files(joint, "partition0-wave0.shares").stream()
                                .filter(file -> !file.equals(old))
                                .findFirst()
                                .orElseThrow();
                        replace(old, again);
                    }
                    return total(joint, result);
                }))
                .allMatch(message -> message.contains("holds checkpoints of other attempts"));
    }

    @Test
    void theManualsListingRuns() throws IOException {
        Path root = Path.of(System.getProperty("tacit.root"));
        String listing = Files.readString(root.resolve("docs/spark.md"))
                .split("```(java)?\\R(?=RowProgram)")[1]
                .split("```")[0];
        String source = Files.readString(Path.of("src/test/java/dev/tacit/mpc/spark/JointSessionTest.java"));
        assertThat(source).containsIgnoringWhitespaces(listing);

        Dataset<Row> table = spark.range(10).selectExpr("id", "id as debt", "6 as income");
        assertThat(sides((network, identity) -> listing(
                        network,
                        identity,
                        table,
                        scratch.toString(),
                        scratch.resolve(identity.toString()).toString())))
                .containsExactly(3L, 3L);
        assertThat(spark.read()
                        .parquet(scratch.resolve("north").toString())
                        .where("over")
                        .count())
                .isEqualTo(3);
    }

    private static long listing(Network network, Identity identity, Dataset<Row> table, String scratch, String out) {
        RowProgram overdrawn = rows -> Program.build(p -> {
            SecretInt over = p.input("debt", Party.of(0), Type.uint(32), rows)
                    .greaterThan(p.input("income", Party.of(1), Type.uint(32), rows));
            p.output("over", over, Party.of(0));
            p.outputShares("count", over.to(Type.uint(32)).sumLanes());
        });
        try (JointSession joint = JointSession.open(spark, network, identity, Options.defaults(), scratch)) {
            JointResult result = joint.run(table, new Partitioning("id", 3, 65_536), overdrawn, Map.of());
            Outputs total = joint.reduce(
                    List.of(result),
                    Inputs.none(),
                    (p, shares) -> p.output("count", shares.get("count").sumLanes()));
            result.rows().write().parquet(out);
            return total.getLong("count");
        }
    }

    private static RowProgram faulty() {
        return rows -> {
            checkState(TaskContext.get() == null || FAULTS.getAndDecrement() <= 0, "a fault");
            return SUMS.forRows(rows);
        };
    }

    private static Dataset<Row> numbers() {
        return spark.range(100).selectExpr("id", "2 * id as a", "-3 * id as b");
    }

    private static Map<String, Values> constants(JointSession joint) {
        return joint.me().index() == 0 ? Map.of() : Map.of("bonus", Values.of(VALUE, 7));
    }

    private static JointResult run(JointSession joint, Dataset<Row> table, RowProgram program) {
        return joint.run(table, THIRDS, program, constants(joint));
    }

    private static long total(JointSession joint, JointResult result) {
        return joint.reduce(
                        List.of(result),
                        Inputs.none(),
                        (p, shares) -> p.output("total", shares.get("total").sumLanes()))
                .getLong("total");
    }

    /** With Hadoop's checksum beside it. */
    private static void replace(Path file, Path with) {
        String checksum = "." + file.getFileName() + ".crc";
        try {
            Files.copy(with, file, StandardCopyOption.REPLACE_EXISTING);
            Files.copy(
                    with.resolveSibling(checksum), file.resolveSibling(checksum), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Path> files(JointSession joint, String ending) {
        try (Stream<Path> all = Files.walk(scratch.resolve("side" + joint.me().index()))) {
            return all.filter(file -> file.toString().endsWith(ending)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Set<PosixFilePermission> permissions(JointSession joint) {
        try {
            return Files.getPosixFilePermissions(files(joint, "").get(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> failures(Function<JointSession, ?> role) {
        return both(joint -> catchThrowable(() -> role.apply(joint)).getMessage());
    }

    private <T> List<T> both(Function<JointSession, T> role) {
        return sides((network, identity) -> {
            String directory =
                    scratch.resolve("side" + network.indexOf(identity)).toString();
            try (JointSession joint = JointSession.open(spark, network, identity, Options.defaults(), directory)) {
                return role.apply(joint);
            }
        });
    }

    private static <T> List<T> sides(BiFunction<Network, Identity, T> role) {
        List<Identity> identities = List.of(Identity.generate("north"), Identity.generate("south"));
        Network network = Network.of(List.of(
                Peer.of("north", identities.get(0).certificate()).at("127.0.0.1:" + freePort()),
                Peer.of("south", identities.get(1).certificate())));
        return Loopback.runRoles(identities.stream()
                .<Supplier<T>>map(identity -> () -> role.apply(network, identity))
                .toList());
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
