package dev.tacit.mpc.genome.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.genome.internal.cohort.AttributeCode;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EngineTest {
    private static final Kernel KERNEL = Kernel.fastest();
    private static final int VARIANTS = 90;

    private static List<Session> sessions;

    /** What each server holds of a cohort. */
    private record Upload(Engine engine, Shape shape, List<byte[]> held) {
        static Upload of(Engine.Kind kind, Cohort cohort) {
            Engine engine = kind.on(KERNEL);
            Shape shape = engine.shape(cohort);
            ByteArrayOutputStream first = new ByteArrayOutputStream();
            ByteArrayOutputStream second = new ByteArrayOutputStream();
            engine.share(cohort, shape, List.of(first::writeBytes, second::writeBytes));
            return new Upload(engine, shape, List.of(first.toByteArray(), second.toByteArray()));
        }

        List<byte[]> ask(int... variants) {
            return engine.ask(
                    Arrays.stream(variants).mapToObj(EngineTest::variant).toList(), List.of(shape));
        }

        Engine.Matches search(int variants, List<byte[]> messages) {
            List<Engine.Matches> shares = both(session -> {
                int me = session.me().index();
                try (Buffer genomes = Buffer.copyOf(held.get(me))) {
                    return engine.accept(messages.get(me), variants, List.of(shape))
                            .get(0)
                            .run(session, genomes);
                }
            });
            return new Engine.Matches(
                    XorShares.combine(shares.get(0).patients(), shares.get(1).patients()),
                    (byte) (shares.get(0).wellFormed() ^ shares.get(1).wellFormed()));
        }
    }

    @BeforeAll
    static void connect() {
        sessions = Loopback.open(2, Options.defaults());
    }

    @AfterAll
    static void disconnect() {
        sessions.forEach(Session::close);
    }

    @ParameterizedTest
    @CsvSource({"INDEXED,1", "INDEXED,129", "SCAN,1", "SCAN,1003"})
    void findsExactlyThoseWhoCarryAllAtOneCost(Engine.Kind kind, int patients) {
        Cohort cohort = cohort(patients, VARIANTS);
        Upload upload = Upload.of(kind, cohort);
        Set<Long> costs = new HashSet<>();
        for (int first = 0; first < VARIANTS; first += 44) {
            int[] asked = {first, first + 2};
            long before = sessions.get(0).traffic().sent();
            Engine.Matches found = upload.search(2, upload.ask(asked));
            costs.add(sessions.get(0).traffic().sent() - before);

            assertThat(found.wellFormed()).isEqualTo((byte) 1);
            for (int patient = 0; patient < patients; patient++) {
                assertThat(found.patients()[patient] == 1)
                        .isEqualTo(carries(cohort, asked[0], patient) && carries(cohort, asked[1], patient));
            }
        }
        assertThat(costs).hasSize(1);
    }

    @Test
    void aLongGenomeIsScannedInSeveralRuns() {
        Map<Variant, BitSet> carriers = new LinkedHashMap<>();
        IntStream.range(0, 100_001)
                .forEach(number ->
                        carriers.put(variant(number), BitSet.valueOf(new long[] {number == 7 ? 0b01 : 0b11})));
        Upload upload = Upload.of(Engine.Kind.SCAN, new Cohort(2, carriers, Map.of()));

        assertThat(upload.shape.size()).isEqualTo(200_000);
        assertThat(upload.search(2, upload.ask(7, 100_000)).patients()).containsExactly(1, 0);
    }

    @ParameterizedTest
    @EnumSource(Engine.Kind.class)
    void aServerHoldsFreshRandomBytesOfAPaddedSize(Engine.Kind kind) {
        Upload few = Upload.of(kind, cohort(64, 1));
        Upload again = Upload.of(kind, cohort(64, 1));
        Upload many = Upload.of(kind, cohort(64, VARIANTS));

        for (int server = 0; server < 2; server++) {
            byte[] held = few.held.get(server);
            assertThat(held).hasSameSizeAs(many.held.get(server)).hasSize((int) few.engine.bytes(few.shape));
            for (byte[] bytes : List.of(held, XorShares.combine(held, again.held.get(server)))) {
                assertThat(BitSet.valueOf(bytes).cardinality() / (8.0 * bytes.length))
                        .isBetween(0.485, 0.515);
            }
            assertThat(few.ask(0).get(server))
                    .isNotEqualTo(few.ask(0).get(server))
                    .hasSameSizeAs(few.ask(12345).get(server));
        }
    }

    @Test
    void rowsOrKeysThatDoNotBelongToTheTagAreNoticed() {
        Upload upload = Upload.of(Engine.Kind.INDEXED, cohort(10, VARIANTS));
        List<byte[]> honest = upload.ask(1);
        List<byte[]> other = upload.ask(2);
        int keysAt = Variant.TAG_BYTES + CuckooHash.WAYS * Integer.BYTES;
        byte[] sameKeys =
                splice(honest, List.of(honest.get(0), honest.get(0)), keysAt).get(1);

        assertThat(upload.search(1, honest).wellFormed()).isEqualTo((byte) 1);
        assertThat(upload.search(1, splice(honest, other, Variant.TAG_BYTES)).wellFormed())
                .as("another variant's rows")
                .isZero();
        assertThat(upload.search(1, splice(honest, other, keysAt)).wellFormed())
                .as("keys to other rows")
                .isZero();
        assertThat(upload.search(1, List.of(honest.get(0), sameKeys)).wellFormed())
                .as("keys to no row")
                .isZero();
        assertThat(upload.search(1, splice(honest, List.of(honest.get(0), other.get(1)), keysAt))
                        .wellFormed())
                .as("keys to many rows")
                .isZero();
        assertThatThrownBy(() -> upload.engine.accept(Arrays.copyOf(honest.get(0), keysAt), 1, List.of(upload.shape)))
                .hasMessageContaining("too short");
    }

    @Test
    void oneMalformedSearchVoidsTheCountAndEveryMask() {
        List<Engine.Matches> matches =
                List.of(new Engine.Matches(new byte[] {1, 1}, (byte) 1), new Engine.Matches(new byte[] {0}, (byte) 0));
        Tally.Outcome outcome = tally(new Tally(List.of(2, 1), 2, 0, 0, true), matches, List.of(), new long[0]);

        assertThat(outcome.count()).containsOnly(0);
        assertThat(outcome.mask()).containsExactly(0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"3,4", "4,0"})
    void aCountMustBeAboveTheThreshold(int threshold, byte count) {
        Tally.Outcome outcome = tally(
                new Tally(List.of(4), 1, 0, threshold, false),
                List.of(new Engine.Matches(new byte[] {1, 1, 1, 1}, (byte) 1)),
                List.of(),
                new long[0]);
        assertThat(outcome.count()).containsExactly(count, 0, 0, 0);
        assertThat(outcome.mask()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "x>=40,011100",
        "x>40,001100",
        "x<40.5,110000",
        "x<=-3,100000",
        "x=40.0,010000",
        "x!=40,101110",
        "X = 'Unknown',000010"
    })
    void conditionsHoldOnlyForValuesOfTheirKind(String condition, String expected) {
        long[] values = LongStream.concat(
                        Stream.of("-3", "40", "40.5", "999999999999", "unknown")
                                .mapToLong(
                                        value -> Condition.parse("x=" + value).least()),
                        LongStream.of(AttributeCode.MISSING))
                .toArray();
        Tally.Outcome outcome = tally(
                new Tally(List.of(6), 1, 1, 0, true),
                List.of(new Engine.Matches(new byte[] {1, 1, 1, 1, 1, 1}, (byte) 1)),
                List.of(Condition.parse(condition)),
                values);
        assertThat(Bytes.asList(outcome.mask()).stream().map(String::valueOf).collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    /** The first server's shares are the values, and the second's are zero. */
    private static Tally.Outcome tally(
            Tally tally, List<Engine.Matches> matches, List<Condition> conditions, long[] values) {
        byte[] bounds = Tally.encode(conditions);
        byte[] attributes = values.length == 0
                ? new byte[0]
                : Values.of(Tally.ATTRIBUTE, values).toBytes();
        List<Engine.Matches> zeros =
                Lists.transform(matches, each -> new Engine.Matches(new byte[each.patients().length], (byte) 0));
        List<Tally.Outcome> shares = both(session -> session.me().index() == 0
                ? tally.run(session, matches, bounds, attributes)
                : tally.run(session, zeros, new byte[bounds.length], new byte[attributes.length]));
        return new Tally.Outcome(
                XorShares.combine(shares.get(0).count(), shares.get(1).count()),
                XorShares.combine(shares.get(0).mask(), shares.get(1).mask()));
    }

    private static List<byte[]> splice(List<byte[]> front, List<byte[]> back, int at) {
        return Streams.zip(
                        front.stream(),
                        back.stream(),
                        (a, b) -> Bytes.concat(Arrays.copyOf(a, at), Arrays.copyOfRange(b, at, b.length)))
                .toList();
    }

    private static <T> List<T> both(Function<Session, T> role) {
        return Loopback.runRoles(sessions.stream()
                .<Supplier<T>>map(session -> () -> role.apply(session))
                .toList());
    }

    private static Cohort cohort(int patients, int variants) {
        Random random = new Random(patients);
        Map<Variant, BitSet> carriers = new HashMap<>();
        for (int number = 0; number < variants; number++) {
            BitSet some = new BitSet();
            IntStream.range(0, patients)
                    .filter(patient -> patient != 5 && random.nextInt(3) > 0)
                    .forEach(some::set);
            carriers.put(variant(number), some);
        }
        return new Cohort(patients, carriers, Map.of());
    }

    private static boolean carries(Cohort cohort, int variant, int patient) {
        return cohort.carriers().getOrDefault(variant(variant), new BitSet()).get(patient);
    }

    private static Variant variant(int number) {
        return new Variant(0, 1 + number / 2, "A", number % 2 == 0 ? "G" : "ACCCCCCC");
    }
}
