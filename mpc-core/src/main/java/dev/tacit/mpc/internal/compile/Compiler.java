package dev.tacit.mpc.internal.compile;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.tacit.mpc.LineCost;
import dev.tacit.mpc.Origin;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.plan.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles a program into a plan. Each function is compiled once for each way in which it is called. */
public final class Compiler {
    // A plan refers to no Source, so it goes when its program does.
    private static final LoadingCache<Source, Map<Integer, Plan>> PLANS =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

    private final Source source;
    private final Arenas arenas;
    private final List<Instance> instances;
    private final Choice choice;
    private final @Nullable Ledger ledger;
    private final Map<Instance, Routine> routines = new HashMap<>();

    private Compiler(Source source, int parties, @Nullable Ledger ledger) {
        checkArgument(
                parties >= 2 && parties <= Party.MAX_PARTIES, "a computation has 2 to 32 parties, not %s", parties);
        source.inputs().forEach(input -> input.owner().ifPresent(owner -> checkPresent(input.name(), owner, parties)));
        source.outputs()
                .forEach(output -> output.recipients().forEach(party -> checkPresent(output.name(), party, parties)));
        this.source = source;
        this.ledger = ledger;
        this.arenas = new Arenas(source, parties);
        this.instances = Instance.of(source.body(), arenas);
        this.choice = Selection.of(source, instances, arenas);
    }

    public static Plan plan(Source source, int parties) {
        return PLANS.getUnchecked(source)
                .computeIfAbsent(parties, unused -> new Compiler(source, parties, null).compile());
    }

    /** Compiles a program, and tells where its costs come from. */
    public static List<LineCost> lines(Source source, int parties) {
        Ledger ledger = new Ledger();
        Plan plan = new Compiler(source, parties, ledger).compile();
        PLANS.getUnchecked(source).putIfAbsent(parties, plan);
        return ledger.lines(plan.sharings(), new Tariff(source.tuning(), parties));
    }

    Routine routine(Instance instance) {
        Routine routine = routines.get(instance);
        if (routine == null) {
            routine = new Lowering(this, arenas, instance, choice).function();
            routines.put(instance, routine);
        }
        return routine;
    }

    void scheduled(Instance instance, Netlist netlist, List<Batch> batches, IntFunction<Origin> originOfGate) {
        if (ledger != null) {
            ledger.book(instance, netlist, batches, originOfGate);
        }
    }

    private Plan compile() {
        List<Shares.Form> forms = new ArrayList<>();
        Routine main = new Lowering(this, arenas, instances.get(instances.size() - 1), choice).program(source, forms);
        int[] sizes = IntStream.range(Plan.SHARES, arenas.sharings().size())
                .map(arenas::size)
                .toArray();
        return new Plan(arenas.parties(), arenas.sharings(), sizes, main, source.inputs(), source.outputs(), forms);
    }

    private static void checkPresent(String port, Party party, int parties) {
        checkArgument(party.index() < parties, "%s involves %s, and there are only %s parties", port, party, parties);
    }
}
