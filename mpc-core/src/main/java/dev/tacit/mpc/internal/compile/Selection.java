package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Doubles;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.spi.Sharing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Chooses the sharings that the pins leave open (Büscher, Demmler, Katzenbeisser, Kretzmer and Schneider, "HyCC").
 *
 * <p>Work and conversions add up, but rounds do not: only the longest chain counts. So the search minimises sums in
 * which rounds have different weights, and the choices that it finds compete on their longest chains.
 */
final class Selection {
    private static final double[] ROUND_WEIGHTS = {1, 0, 4};
    /** Above so many regions there is one search, with small tables. */
    private static final int LARGE = 20_000;
    /** Predicted time is rough, so a choice has to beat the default sharing by this much. */
    private static final double MARGIN = 0.9;

    private final PricedGraph graph;
    private final Tariff tariff;
    private final int usual;
    private final IdentityHashMap<int[], Double> estimates = new IdentityHashMap<>();

    private Selection(PricedGraph graph, Tariff tariff) {
        this.graph = graph;
        this.tariff = tariff;
        this.usual = graph.arenas.byDefault();
    }

    static Choice of(Source source, List<Instance> instances, Arenas arenas) {
        if (source.sharing() != null || instances.stream().noneMatch(instance -> instance.pins.leaveWork())) {
            return Choice.uniform(arenas);
        }
        // The plan's own arenas are only for the sharings that end up being used.
        Arenas trial = new Arenas(source, arenas.parties());
        arenas.sharings().forEach(trial::of);
        int candidates = 1 << trial.byDefault();
        for (Sharing sharing : trial.candidates()) {
            candidates |= 1 << trial.of(sharing);
        }
        Tariff tariff = new Tariff(source.tuning(), arenas.parties());
        PricedGraph graph = new PricedGraph(source, instances, trial, candidates, tariff);
        int[] chosen = new Selection(graph, tariff)
                .search(candidates, source.tuning().objective() == Program.Objective.TRAFFIC ? 1 : MARGIN);
        return new Choice() {
            @Override
            public int arena(Instance instance, int id) {
                return arenas.of(trial.sharings().get(chosen[graph.part(instance).regions[id]]));
            }

            @Override
            public int resultArena(Instance instance, int index) {
                return arenas.of(trial.sharings().get(chosen[graph.part(instance).resultRegions[index]]));
            }
        };
    }

    private int[] search(int candidates, double margin) {
        int[] booleans =
                arenas(candidates).filter(arena -> !graph.arenas.isRing(arena)).toArray();
        int rings = arenas(candidates)
                .filter(graph.arenas::isRing)
                .map(arena -> 1 << arena)
                .sum();
        List<int[]> found = new ArrayList<>();
        for (int arena : booleans) {
            found.add(preferring(1 << arena, 0));
            found.add(preferring(rings, 1 << arena));
        }
        boolean large = graph.regions() > LARGE;
        Set<Integer> palettes = new LinkedHashSet<>(List.of(candidates));
        IntStream.of(large ? new int[0] : booleans).forEach(arena -> palettes.add(rings | 1 << arena));
        for (int palette : palettes) {
            for (double weight : Arrays.copyOf(ROUND_WEIGHTS, large ? 1 : ROUND_WEIGHTS.length)) {
                int[] start = palette == candidates ? cheapest(found) : preferring(palette & ~rings, 0);
                found.add(minimise(palette, weight * tariff.weighRound(), start, large ? 1 << 7 : 1 << 11));
            }
        }
        int[] best = cheapest(found);
        int[] plain = preferring(1 << usual, 0);
        return requireNonNull(estimates.get(best)) < margin * estimate(plain) ? best : plain;
    }

    private int[] cheapest(List<int[]> choices) {
        double[] costs = choices.stream()
                .mapToDouble(choice -> estimates.computeIfAbsent(choice, this::estimate))
                .toArray();
        return choices.get(Doubles.indexOf(costs, Doubles.min(costs)));
    }

    private IntStream arenas(int mask) {
        return IntStream.range(0, graph.arenaCount).filter(arena -> (mask >> arena & 1) != 0);
    }

    private int[] preferring(int first, int second) {
        return IntStream.range(0, graph.regions())
                .map(graph::allowed)
                .map(mask -> Integer.numberOfTrailingZeros(
                        (mask & first) != 0 ? mask & first : (mask & second) != 0 ? mask & second : mask))
                .toArray();
    }

    private int[] minimise(int palette, double perRound, int[] start, int tableLimit) {
        Elimination problem = new Elimination(tableLimit);
        int count = graph.arenaCount;
        int[] masks = new int[start.length];
        for (int region = 0; region < start.length; region++) {
            int allowed = graph.allowed(region);
            masks[region] = (allowed & palette) != 0 ? allowed & palette : allowed;
            problem.variable(count, start[region]);
            for (int arena = 0; arena < count; arena++) {
                // Ties go to the default sharing.
                problem.add(
                        region,
                        arena,
                        (masks[region] >> arena & 1) == 0 ? Elimination.FORBIDDEN : arena == usual ? 0 : 1e-3);
            }
        }
        for (PricedGraph.Part part : graph.parts.values()) {
            SetMultimap<Integer, Integer> users = LinkedHashMultimap.create();
            part.forEachUse((value, region, user) -> {
                if (part.homes[value] != PricedGraph.PUBLIC && part.homes[value] != region) {
                    users.put(value, region);
                }
            });
            for (int id = 0; id < part.regions.length; id++) {
                double share = perRound * part.roundShares[id];
                ToDoubleFunction<Samples.Quote> cost =
                        quote -> part.instance.executions * (quote.cost() + share * quote.rounds());
                for (int arena = 0; part.quotes[id] != null && arena < count; arena++) {
                    Samples.Quote quote = part.quotes[id][arena];
                    problem.add(part.regions[id], arena, quote == null ? 0 : cost.applyAsDouble(quote));
                }
                if (users.containsKey(id)) {
                    addConversions(problem, part, id, users.get(id), masks, start, cost);
                }
            }
        }
        return Arrays.copyOf(problem.solve(), start.length);
    }

    /** A value is converted once for all its users in a sharing, so several users go through a variable for the set of its forms. */
    private void addConversions(
            Elimination problem,
            PricedGraph.Part part,
            int value,
            Set<Integer> users,
            int[] masks,
            int[] start,
            ToDoubleFunction<Samples.Quote> cost) {
        int count = graph.arenaCount;
        int home = part.homes[value];
        int wanted = 0;
        int startForms = 0;
        for (int user : users) {
            wanted |= masks[user];
            startForms |= 1 << start[user];
        }
        boolean single = users.size() == 1;
        int forms = single ? users.iterator().next() : problem.variable(1 << count, startForms);
        int states = single ? count : 1 << count;
        double[] table = new double[count * states];
        for (int from = 0; from < (home < 0 ? 1 : count); from++) {
            for (int to = 0; to < count && (home < 0 || (masks[home] >> from & 1) != 0); to++) {
                double price = (wanted >> to & 1) == 0 || home >= 0 && from == to
                        ? 0
                        : cost.applyAsDouble(part.conversion(value, from, to));
                for (int state = 0; state < states; state++) {
                    table[from + count * state] += (single ? state == to : (state >> to & 1) != 0) ? price : 0;
                }
            }
        }
        if (home >= 0) {
            problem.add(home, forms, table);
        } else {
            IntStream.range(0, states).forEach(state -> problem.add(forms, state, table[count * state]));
        }
        for (int user : single ? Set.<Integer>of() : users) {
            double[] available = new double[count * states];
            Arrays.setAll(available, i -> (i / count >> i % count & 1) != 0 ? 0 : Elimination.FORBIDDEN);
            problem.add(user, forms, available);
        }
    }

    /** Adds up a choice, with the rounds of its longest chain. Calls take their rounds one after the other. */
    private double estimate(int[] chosen) {
        double total = 0;
        int used = 0;
        for (PricedGraph.Part part : graph.parts.values()) {
            int size = part.regions.length;
            int[] ready = new int[size + 1];
            int[] converted = new int[size];
            double[] work = {0};
            for (int id = 0; id <= size; id++) {
                part.forEachUse(id, (value, region, user) -> {
                    int home = part.homes[value];
                    int to = chosen[region];
                    int rounds = 0;
                    if (home == PricedGraph.INPUT || home >= 0 && chosen[home] != to) {
                        Samples.Quote conversion = part.conversion(value, home < 0 ? 0 : chosen[home], to);
                        work[0] += (converted[value] >> to & 1) == 0 ? conversion.cost() : 0;
                        converted[value] |= 1 << to;
                        rounds = conversion.rounds();
                    }
                    ready[user] = Math.max(ready[user], ready[value] + rounds);
                });
                if (id < size && part.quotes[id] != null) {
                    Samples.Quote quote = requireNonNull(part.quotes[id][chosen[part.regions[id]]]);
                    work[0] += quote.cost();
                    ready[id] += quote.rounds();
                    used |= 1 << chosen[part.regions[id]];
                } else if (id < size && part.instance.body.node(id).op() == Op.RESULT) {
                    ready[id] = ready[part.instance.body.node(id).operands()[0]];
                }
            }
            total += part.instance.executions * (work[0] + ready[size] * tariff.weighRound());
        }
        for (int arena : arenas(used).toArray()) {
            total += tariff.weigh(tariff.start(graph.arenas.sharings().get(arena)));
        }
        return total;
    }
}
