package dev.tacit.mpc.pfe.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A wire as a function of up to three earlier ones.
 *
 * @param leaves those wires, ascending
 * @param table bit r is the wire's value where leaf i is bit i of r
 */
record Cut(List<Integer> leaves, int table) {
    static final int MAX_LEAVES = 3;
    static final int ROWS = 1 << MAX_LEAVES;
    private static final int ALL_ROWS = (1 << ROWS) - 1;
    private static final int[] COLUMNS = {0xaa, 0xcc, 0xf0};

    static Cut of(int wire) {
        return new Cut(List.of(wire), COLUMNS[0]);
    }

    /** Returns the table of a leaf, or of its negation. */
    static int column(int leaf, boolean negated) {
        return negateIf(negated, COLUMNS[leaf]);
    }

    static int negateIf(boolean negated, int table) {
        return negated ? table ^ ALL_ROWS : table;
    }

    Cut negated() {
        return new Cut(leaves, negateIf(true, table));
    }

    /** Returns the cut of a gate that reads this and another, or null if it has too many leaves. */
    @Nullable
    Cut join(Cut other, boolean and) {
        List<Integer> all = new ArrayList<>(leaves);
        for (Integer leaf : other.leaves) {
            if (!all.contains(leaf)) {
                if (all.size() == MAX_LEAVES) {
                    return null;
                }
                all.add(leaf);
            }
        }
        Collections.sort(all);
        return new Cut(List.copyOf(all), and ? over(all) & other.over(all) : over(all) ^ other.over(all));
    }

    private int over(List<Integer> all) {
        int result = 0;
        for (int row = 0; row < 1 << leaves.size(); row++) {
            int rows = (table >> row & 1) * ALL_ROWS;
            for (int i = 0; i < leaves.size(); i++) {
                rows &= column(all.indexOf(leaves.get(i)), (row >> i & 1) == 0);
            }
            result |= rows;
        }
        return result;
    }
}
