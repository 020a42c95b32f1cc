package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.internal.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Minimises a sum of tables over a few variables each, by eliminating the variables one by one (Bertelè and Brioschi's
 * nonserial dynamic programming). That is exact while the tables stay within a limit. Where the graph is too wide for that,
 * its best-connected variable keeps its starting value, so the result is never worse than the start.
 */
final class Elimination {
    static final double FORBIDDEN = 1e100;

    /** Costs by the values of variables, which are in rising order; the first runs fastest. */
    private static final class Table {
        final int[] variables;
        final double[] costs;
        boolean spent;

        Table(int[] variables, double[] costs) {
            this.variables = variables;
            this.costs = costs;
        }
    }

    private static final class Variable {
        final double[] costs;
        final List<Table> tables = new ArrayList<>(2);
        int value;
        boolean done;
        /** Once it is eliminated: its best value for all values of its neighbours. */
        int[] neighbours = {};

        byte @Nullable [] best;

        Variable(int states, int start) {
            this.costs = new double[states];
            this.value = start;
        }
    }

    private final int limit;
    private final List<Variable> variables = new ArrayList<>();
    private final Map<List<Integer>, Table> tables = new HashMap<>();
    /** The variables that may fit the limit, each under the size of its table. */
    private final PriorityQueue<Long> narrow = new PriorityQueue<>();

    /** Takes the most entries of a table. */
    Elimination(int limit) {
        this.limit = limit;
    }

    /** Adds a variable of up to 256 states, and returns its number. */
    int variable(int states, int start) {
        variables.add(new Variable(states, start));
        return variables.size() - 1;
    }

    void add(int variable, int state, double cost) {
        variables.get(variable).costs[state] += cost;
    }

    /** Adds costs for two variables, of which the first runs fastest. */
    void add(int first, int second, double[] costs) {
        double[] ordered = costs.clone();
        if (first > second) {
            Arrays.setAll(ordered, i -> costs[i / states(second) + states(first) * (i % states(second))]);
        }
        add(new int[] {Math.min(first, second), Math.max(first, second)}, ordered);
    }

    int[] solve() {
        int[] widestFirst = IntStream.range(0, variables.size())
                .mapToLong(id -> (long) -variables.get(id).tables.size() << 32 | id)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        for (int id = 0; id < variables.size(); id++) {
            double[] costs = variables.get(id).costs;
            if (Arrays.stream(costs).filter(cost -> cost < FORBIDDEN).count() == 1) {
                variables.get(id).value = Doubles.indexOf(costs, Doubles.min(costs));
                fix(id);
            }
        }
        IntStream.range(0, variables.size()).forEachOrdered(this::offer);
        IntList order = new IntList();
        for (int widest : widestFirst) {
            while (!narrow.isEmpty()) {
                long key = narrow.remove();
                int id = (int) key;
                int[] neighbours = neighbours(id);
                if (neighbours != null && (long) size(neighbours) * states(id) == key >> 32) {
                    eliminate(id, neighbours);
                    order.add(id);
                }
            }
            if (!variables.get(widest).done) {
                fix(widest);
            }
        }
        while (order.size() > 0) {
            Variable variable = variables.get(order.removeLast());
            variable.value = Byte.toUnsignedInt(requireNonNull(variable.best)[position(variable.neighbours)]);
        }
        return variables.stream().mapToInt(variable -> variable.value).toArray();
    }

    private void offer(int id) {
        int[] neighbours = neighbours(id);
        if (neighbours != null) {
            narrow.add((long) size(neighbours) * states(id) << 32 | id);
        }
    }

    /** Returns null if the variable is done or its table would be over the limit, without looking at all of a hub's. */
    private int @Nullable [] neighbours(int id) {
        Variable variable = variables.get(id);
        int[] found = {};
        long size = states(id);
        for (int i = 0; i < variable.tables.size() && size <= limit; i++) {
            Table table = variable.tables.get(i);
            if (table.spent) {
                variable.tables.set(i--, Iterables.getLast(variable.tables));
                variable.tables.remove(variable.tables.size() - 1);
                continue;
            }
            for (int other : table.variables) {
                if (other != id && !Ints.contains(found, other)) {
                    found = Ints.concat(found, new int[] {other});
                    size *= states(other);
                }
            }
        }
        Arrays.sort(found);
        return variable.done || size > limit ? null : found;
    }

    private void eliminate(int id, int[] neighbours) {
        Variable variable = variables.get(id);
        int[] starts = values(neighbours);
        double[] least = new double[size(neighbours)];
        byte[] best = new byte[least.length];
        for (int entry = 0; entry < least.length; entry++) {
            assign(neighbours, entry);
            least[entry] = Double.POSITIVE_INFINITY;
            for (variable.value = 0; variable.value < variable.costs.length; variable.value++) {
                double cost = variable.costs[variable.value];
                for (int i = 0; cost < least[entry] && i < variable.tables.size(); i++) {
                    cost += variable.tables.get(i).costs[position(variable.tables.get(i).variables)];
                }
                if (cost < least[entry]) {
                    least[entry] = cost;
                    best[entry] = (byte) variable.value;
                }
            }
        }
        restore(neighbours, starts);
        variable.tables.forEach(this::spend);
        variable.tables.clear();
        variable.neighbours = neighbours;
        variable.best = best;
        variable.done = true;
        add(neighbours, least);
        IntStream.of(neighbours).forEachOrdered(this::offer);
    }

    private void fix(int id) {
        Variable variable = variables.get(id);
        variable.done = true;
        for (Table table : List.copyOf(variable.tables)) {
            if (!table.spent) {
                int[] others = IntStream.of(table.variables)
                        .filter(other -> other != id)
                        .toArray();
                int[] starts = values(others);
                double[] costs = new double[size(others)];
                for (int entry = 0; entry < costs.length; entry++) {
                    assign(others, entry);
                    costs[entry] = table.costs[position(table.variables)];
                }
                restore(others, starts);
                spend(table);
                add(others, costs);
                IntStream.of(others).forEachOrdered(this::offer);
            }
        }
        variable.tables.clear();
    }

    private void add(int[] scope, double[] costs) {
        if (scope.length == 0) {
            return;
        }
        double[] sum = scope.length == 1
                ? variables.get(scope[0]).costs
                : tables.computeIfAbsent(Ints.asList(scope), unused -> {
                            Table table = new Table(scope, new double[costs.length]);
                            IntStream.of(scope)
                                    .forEach(id -> variables.get(id).tables.add(table));
                            return table;
                        })
                        .costs;
        Arrays.setAll(sum, i -> sum[i] + costs[i]);
    }

    private void spend(Table table) {
        table.spent = true;
        tables.remove(Ints.asList(table.variables));
    }

    private int states(int id) {
        return variables.get(id).costs.length;
    }

    private int size(int[] scope) {
        int size = 1;
        for (int id : scope) {
            size *= states(id);
        }
        return size;
    }

    private int position(int[] scope) {
        int position = 0;
        for (int i = scope.length - 1; i >= 0; i--) {
            position = position * states(scope[i]) + variables.get(scope[i]).value;
        }
        return position;
    }

    private void assign(int[] scope, int position) {
        int rest = position;
        for (int id : scope) {
            variables.get(id).value = rest % states(id);
            rest /= states(id);
        }
    }

    private int[] values(int[] scope) {
        int[] values = new int[scope.length];
        Arrays.setAll(values, i -> variables.get(scope[i]).value);
        return values;
    }

    private void restore(int[] scope, int[] values) {
        for (int i = 0; i < scope.length; i++) {
            variables.get(scope[i]).value = values[i];
        }
    }
}
