package dev.tacit.mpc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.LineCost;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Origin;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.yao.Yao;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is chosen where a program names no sharing. Its {@code main} times the choice on ever longer programs. */
class SelectionTest {
    private static final Type WORD = Type.sint(32);
    private static final int LANES = 500;

    @TempDir
    Path directory;

    public static void main(String[] arguments) {
        for (int operations : List.of(125_000, 125_000, 250_000, 500_000, 1_000_000)) {
            long start = System.nanoTime();
            tangle(operations).in(Yao.SHARING).cost(2);
            long middle = System.nanoTime();
            tangle(operations).cost(2);
            System.out.printf(
                    "%,d operations compile in %,d ms under Yao, and in %,d ms with the choice%n",
                    operations, (middle - start) / 1_000_000, (System.nanoTime() - middle) / 1_000_000);
        }
    }

    @Test
    void productsGoToTheRingAndComparisonsDoNot() {
        Program program = nearest(UnaryOperator.identity()).tunedFor(Profile.WAN, Program.Objective.TOTAL_TIME);
        assertThat(program.costByLine(2))
                .extracting(line -> line.origin().function() + " " + line.sharing())
                .containsExactly("distance arithmetic", "least yao");
        assertThat(program.costByLine(2).stream().mapToLong(LineCost::andGates).sum())
                .isEqualTo(program.cost(2).andGates());
        assertThat(program.costByLine(2).get(1).reads())
                .extracting(Origin::function)
                .containsExactly("distance");
        assertThat(run(program, 2)).isEqualTo(9);
    }

    @Test
    void aPinDecidesWhatItReaches() {
        Program pinned = nearest(x -> x.in(Gmw.SHARING)).tunedFor(Profile.WAN, Program.Objective.TOTAL_TIME);
        assertThat(pinned.costByLine(2)).extracting(LineCost::sharing).containsOnly("gmw");
        assertThat(nearest(UnaryOperator.identity()).in(Yao.SHARING).costByLine(2))
                .extracting(LineCost::sharing)
                .containsOnly("yao");
    }

    @Test
    void eachObjectiveWinsOnItsOwnMeasure() {
        Program program = nearest(UnaryOperator.identity());
        Map<Program.Objective, Program> tuned =
                Maps.toMap(List.of(Program.Objective.values()), objective -> program.tunedFor(Profile.WAN, objective));
        Program total = tuned.get(Program.Objective.TOTAL_TIME);
        assertThat(tuned.get(Program.Objective.TRAFFIC).cost(2).bytes())
                .isLessThan(total.cost(2).bytes());
        assertThat(tuned.get(Program.Objective.ONLINE_TIME).forecast(2).online())
                .isLessThan(total.forecast(2).online());
        for (Program other : List.of(
                total.in(Gmw.SHARING),
                total.in(Yao.SHARING),
                total.among(List.of(Arithmetic.SHARING, Gmw.SHARING)),
                tuned.get(Program.Objective.ONLINE_TIME))) {
            assertThat(total.forecast(2).total()).isLessThan(other.forecast(2).total());
        }
        tuned.values().forEach(each -> assertThat(run(each, 2)).isEqualTo(9));
    }

    @Test
    void threePartiesGetOnlySharingsThatWorkForThem() {
        Program program = nearest(UnaryOperator.identity());
        assertThat(program.costByLine(3)).extracting(LineCost::sharing).containsOnly("arithmetic", "gmw");
        assertThat(run(program, 3)).isEqualTo(9);
    }

    @Test
    void aLoopKeepsItsStateInTheSharingThatSuitsIt() {
        Program program = Program.build(p -> {
            SecretInt x = p.input("x", Party.of(0), WORD, LANES);
            SecretInt y = p.input("y", Party.of(1), WORD);
            p.output("least", p.repeat(20, x, z -> z.multiply(y).add(1)).reduce(SecretInt::min));
        });
        assertThat(program.cost(2).multiplications()).isEqualTo(20 * LANES);
        assertThat(run(program, 2))
                .isEqualTo(program.evaluate(inputs(0).and("y", -3)).getLong("least"));
    }

    @Test
    void partiesWithDifferentPlansAreTold() {
        Program program = nearest(UnaryOperator.identity());
        assertThatThrownBy(() -> Loopback.run(
                        2,
                        session -> session.run(
                                program.tunedFor(
                                        Profile.WAN,
                                        Program.Objective.values()[session.me().index()]),
                                inputs(session.me().index()))))
                .isInstanceOf(PeerException.class)
                .hasMessageContaining("profile");
    }

    @Test
    void aWideTangleGetsOnePlanFromBothPartiesAndTheRightResult() {
        List<Long> results = Loopback.run(
                2,
                session -> session.run(
                                tangle(3000),
                                Inputs.of(
                                        session.me().index() == 0 ? "x" : "y",
                                        5 + session.me().index()))
                        .getLong("z"));
        assertThat(results)
                .containsOnly(
                        tangle(3000).evaluate(Inputs.of("x", 5).and("y", 6)).getLong("z"));
    }

    @Test
    void probingGivesAllPartiesOneProfileThatCanBeSaved() throws IOException {
        List<Profile> profiles = Loopback.run(2, Profile::probe);
        assertThat(profiles.get(1)).isEqualTo(profiles.get(0));
        assertThat(profiles.get(0).slowdowns()).containsOnlyKeys("arithmetic", "gmw", "yao");
        profiles.get(0).write(directory.resolve("link"));
        assertThat(Profile.read(directory.resolve("link"))).isEqualTo(profiles.get(0));
    }

    @Test
    void aProfileMayBeTypedButNotMistyped() throws IOException {
        Path file = directory.resolve("link");
        String text =
                "\ufeff# Ours\r\nTacit-Profile: 1\r\n\r\nround-trip-millis=100\r\n megabits-per-second = 1e2 \r\n";
        assertThat(Profile.read(Files.writeString(file, text))).isEqualTo(Profile.WAN);
        Map.of("=100", "=0,5", ": 1", ": 2", "1e2", "0", "# Ours", "latency = 3")
                .forEach((good, bad) -> assertThatThrownBy(
                                () -> Profile.read(Files.writeString(file, text.replace(good, bad))))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageStartingWith(file + ":"));
    }

    private static Program nearest(UnaryOperator<SecretInt> pin) {
        return Program.build(p -> {
            p.at(new Origin("nearest", "distance", 1));
            SecretInt squares = pin.apply(p.input("x", Party.of(0), WORD, LANES))
                    .subtract(p.input("y", Party.of(1), WORD))
                    .square();
            p.at(new Origin("nearest", "least", 2));
            p.output("least", squares.reduce(SecretInt::min));
        });
    }

    /** Each operation reads two of the last 200, so the graph is far too wide for an exact search. */
    private static Program tangle(int operations) {
        Random random = new Random(1);
        return Program.build(p -> {
            List<SecretInt> values = Lists.newArrayList(
                    p.input("x", Party.of(0), Type.uint(3)), p.input("y", Party.of(1), Type.uint(3)));
            Supplier<SecretInt> recent =
                    () -> values.get(values.size() - 1 - random.nextInt(Math.min(200, values.size())));
            List<BinaryOperator<SecretInt>> kinds =
                    List.of(SecretInt::add, SecretInt::subtract, SecretInt::multiply, SecretInt::xor);
            for (int i = 0; i < operations; i++) {
                values.add(kinds.get(random.nextInt(kinds.size())).apply(recent.get(), recent.get()));
            }
            p.output("z", SecretInt.concat(values.subList(values.size() - 20, values.size())));
        });
    }

    private static Inputs inputs(int party) {
        return party == 0
                ? Inputs.of("x", LongStream.range(0, LANES).toArray())
                : party == 1 ? Inputs.of("y", -3) : Inputs.none();
    }

    private static long run(Program program, int parties) {
        return Loopback.run(
                        parties,
                        session -> session.run(program, inputs(session.me().index()))
                                .getLong("least"))
                .get(0);
    }

    @Test
    void theDigestTellsApartWhatARunWouldRefuse() {
        IntFunction<Program> plus = constant -> Program.build(
                p -> p.output("y", p.input("x", Party.of(0), Type.uint(8)).add(constant)));
        assertThat(plus.apply(1).in(Gmw.SHARING).digest(2))
                .isEqualTo(plus.apply(1).in(Gmw.SHARING).digest(2))
                .isNotEqualTo(plus.apply(2).in(Gmw.SHARING).digest(2))
                .isNotEqualTo(plus.apply(1).in(Yao.SHARING).digest(2));
    }
}
