package dev.tacit.mpc.hdl.internal;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A wire as a function of up to three earlier ones.
 *
 * @param leaves ascending, each with an effect on the function
 * @param table the truth table of three variables, with leaf i as bit i of the row
 */
record Cut(int[] leaves, int table) {
    static final int ONES = 0xff;

    private static final int MAX_LEAVES = 3;
    private static final int[] VARIABLES = {0xaa, 0xcc, 0xf0};
    private static final Map<Integer, Recipe> RECIPES = recipes();

    /**
     * The function {@code left & right ^ rest}. Each part is an XOR of leaves: bit i stands for leaf i, and {@link #ONE}
     * for the constant.
     */
    record Recipe(int left, int right, int rest) {
        static final int ONE = 1 << MAX_LEAVES;

        int ands() {
            return left == 0 ? 0 : 1;
        }

        int xors() {
            return Math.max(0, Integer.bitCount(left % ONE) + Integer.bitCount(right % ONE) - 2)
                    + Integer.bitCount(rest % ONE);
        }
    }

    static Cut of(int wire) {
        return new Cut(new int[] {wire}, VARIABLES[0]);
    }

    /** Returns how to compute it with at most one AND, or null if it takes two. */
    @Nullable
    Recipe recipe() {
        return RECIPES.get(table);
    }

    /** Returns the cut of a gate on two cuts, or null if that has too many leaves. */
    @Nullable
    Cut join(Cut other, boolean and) {
        int[] union = Arrays.copyOf(leaves, 2 * MAX_LEAVES);
        int size = leaves.length;
        for (int leaf : other.leaves) {
            if (!Ints.contains(leaves, leaf)) {
                union[size++] = leaf;
            }
        }
        if (size > MAX_LEAVES) {
            return null;
        }
        union = Arrays.copyOf(union, size);
        Arrays.sort(union);
        int a = tableOver(union);
        int b = other.tableOver(union);
        return new Cut(union, and ? a & b : a ^ b).withoutIdleLeaves();
    }

    private Cut withoutIdleLeaves() {
        int[] used = new int[leaves.length];
        int size = 0;
        for (int i = 0; i < leaves.length; i++) {
            if ((table & VARIABLES[i]) >> (1 << i) != (table & ~VARIABLES[i])) {
                used[size++] = leaves[i];
            }
        }
        used = Arrays.copyOf(used, size);
        return size == leaves.length ? this : new Cut(used, tableOver(used));
    }

    /** A leaf that is not among the others reads as 0. */
    private int tableOver(int[] others) {
        int result = 0;
        for (int row = 0; row < 1 << MAX_LEAVES; row++) {
            int own = 0;
            for (int i = 0; i < leaves.length; i++) {
                int position = Ints.indexOf(others, leaves[i]);
                own |= position < 0 ? 0 : (row >> position & 1) << i;
            }
            result |= (table >> own & 1) << row;
        }
        return result;
    }

    private static Map<Integer, Recipe> recipes() {
        Comparator<Recipe> cheaper = Comparator.comparingInt(Recipe::ands).thenComparingInt(Recipe::xors);
        Map<Integer, Recipe> best = new HashMap<>();
        for (int left = 0; left < 2 * Recipe.ONE; left++) {
            for (int right = left; right < 2 * Recipe.ONE; right++) {
                for (int rest = 0; rest < 2 * Recipe.ONE; rest++) {
                    best.merge(
                            tableOf(left) & tableOf(right) ^ tableOf(rest),
                            new Recipe(left, right, rest),
                            BinaryOperator.minBy(cheaper));
                }
            }
        }
        return Map.copyOf(best);
    }

    private static int tableOf(int part) {
        int table = part >= Recipe.ONE ? ONES : 0;
        for (int i = 0; i < MAX_LEAVES; i++) {
            table ^= (part >> i & 1) * VARIABLES[i];
        }
        return table;
    }
}
