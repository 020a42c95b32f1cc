package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.internal.compile.Compiler;
import dev.tacit.mpc.internal.compile.Tariff;
import dev.tacit.mpc.internal.graph.PlainEvaluation;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.internal.graph.Tuning;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.vm.Prediction;
import dev.tacit.mpc.spi.Sharing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A computation, written once as straight-line Java and run many times by a {@link Session}. Immutable.
 *
 * <pre>{@code
 * Program richer = Program.build(p -> {
 *     SecretInt alice = p.input("alice", Party.of(0), Type.uint(64));
 *     SecretInt bob = p.input("bob", Party.of(1), Type.uint(64));
 *     p.output("aliceIsRicher", alice.greaterThan(bob));
 * });
 * }</pre>
 *
 * <p>The program, with its types, lanes and constants, is public among the parties. Inputs and everything computed
 * from them are secret, except for the outputs.
 */
public final class Program {
    /**
     * An input.
     *
     * @param owner who supplies it in the clear, or empty if every party supplies a share
     * @param form how those shares combine
     */
    public record Input(String name, Type type, int lanes, Optional<Party> owner, Shares.Form form) {}

    /**
     * An output.
     *
     * @param recipients to whom it is opened; empty for everyone, and if it stays shared
     * @param shared the form in which it stays shared, or empty if it is opened
     */
    public record Output(String name, Type type, int lanes, Set<Party> recipients, Optional<Shares.Form> shared) {
        /** Returns whether a party learns the value. */
        public boolean isOpenedTo(Party party) {
            return shared.isEmpty() && (recipients.isEmpty() || recipients.contains(party));
        }
    }

    /** Which form of adders, comparators and the like to use. */
    public enum Goal {
        /** The fewest AND gates; the default where ANDs need no round. */
        SIZE,
        /** The fewest layers of AND gates; the default where each layer is a round. */
        DEPTH
    }

    /** What the choice of sharings minimises. */
    public enum Objective {
        /** Setup and the online phase together; the default. */
        TOTAL_TIME,
        /** The time of a run whose setup was {@linkplain Session#prepare prepared}. */
        ONLINE_TIME,
        /** The bytes of both phases. */
        TRAFFIC
    }

    private final Source source;

    Program(Source source) {
        this.source = source;
    }

    /** Records what the definition does with the builder. */
    public static Program build(Consumer<ProgramBuilder> definition) {
        ProgramBuilder builder = new ProgramBuilder(true);
        definition.accept(builder);
        return builder.finishProgram();
    }

    /** Returns this program with a Boolean sharing for every value that no {@link SecretInt#in} decides. */
    public Program in(Sharing sharing) {
        checkArgument(
                sharing.domain() == Sharing.Domain.BOOLEAN,
                "%s cannot compute everything; pin values to it with SecretInt.in",
                sharing.name());
        return new Program(new Source(source.body(), inputs(), outputs(), sharing, source.goal(), source.tuning()));
    }

    /** Returns this program with a choice among these sharings, at least one of them Boolean, for what no pin decides. */
    public Program among(List<Sharing> sharings) {
        checkArgument(
                sharings.stream().anyMatch(sharing -> sharing.domain() == Sharing.Domain.BOOLEAN),
                "one of the sharings must be Boolean, to compute everything");
        Tuning old = source.tuning();
        return new Program(new Source(
                source.body(),
                inputs(),
                outputs(),
                null,
                source.goal(),
                new Tuning(old.profile(), old.objective(), old.options(), List.copyOf(sharings))));
    }

    /** Returns this program with its sharings chosen for a deployment. The default is the total time on {@link Profile#LAN}. */
    public Program tunedFor(Profile profile, Objective objective) {
        return tunedFor(profile, objective, Options.defaults());
    }

    /** Returns this program with its sharings chosen for a deployment whose settings, such as {@code ot}, change their costs. */
    public Program tunedFor(Profile profile, Objective objective, Options options) {
        Tuning tuning = new Tuning(profile, objective, options, source.tuning().candidates());
        return new Program(new Source(source.body(), inputs(), outputs(), source.sharing(), source.goal(), tuning));
    }

    /** Returns this program with one form of the operations, whatever the sharing. */
    public Program optimizedFor(Goal goal) {
        return new Program(new Source(source.body(), inputs(), outputs(), source.sharing(), goal, source.tuning()));
    }

    /** Returns the inputs in the order of their definition. */
    public List<Input> inputs() {
        return source.inputs();
    }

    /** Returns the outputs in the order of their definition. */
    public List<Output> outputs() {
        return source.outputs();
    }

    /** Computes every output in the clear, from everybody's inputs. Plain values stand in for shares. */
    public Outputs evaluate(Inputs everybodys) {
        List<Values> results = PlainEvaluation.run(source.body(), everybodys.bindAll(inputs()));
        Map<String, Values> named = new LinkedHashMap<>();
        outputs().forEach(output -> named.put(output.name(), results.get(named.size())));
        return new Outputs(named, Map.of(), Stats.NONE);
    }

    /** Refuses what {@link Session#run} would refuse, so that a party can find out before it connects. */
    public void check(Inputs inputs, Party party, int parties) {
        plan(parties);
        inputs.bind(inputs(), party, parties);
    }

    /** Returns a SHA-256, in hex, of all that the parties compare before a run, so that they can compare it sooner. */
    public String digest(int parties) {
        return Hashing.sha256().hashBytes(plan(parties).digest().toBytes()).toString();
    }

    /** Predicts a run among so many parties with the default options. */
    public Cost cost(int parties) {
        return cost(parties, Options.defaults());
    }

    /** Predicts a run among so many parties. */
    public Cost cost(int parties, Options options) {
        return Prediction.of(plan(parties), options);
    }

    /** Predicts the time of a run among so many parties, on the deployment that the program is {@linkplain #tunedFor tuned for}. */
    public Forecast forecast(int parties) {
        return new Tariff(source.tuning(), parties).forecast(plan(parties));
    }

    /** Returns the chosen sharings and their costs, by the {@linkplain ProgramBuilder#at lines} that cause any traffic. */
    public List<LineCost> costByLine(int parties) {
        return List.copyOf(Compiler.lines(source, parties));
    }

    Source source() {
        return source;
    }

    Plan plan(int parties) {
        return Compiler.plan(source, parties);
    }
}
