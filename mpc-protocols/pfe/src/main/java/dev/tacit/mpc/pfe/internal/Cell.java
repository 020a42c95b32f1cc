package dev.tacit.mpc.pfe.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function of a cut's leaves that has a small NAND form.
 *
 * @param first the leaf that is the first operand; the others follow in a circle
 * @param negations bit i says whether operand i is negated, and bit 3 whether the result is
 */
record Cell(Kind kind, int first, int negations) {
    /** In the order of preference. */
    enum Kind {
        COPY(1),
        AND(2),
        XOR(2),
        MAJORITY(3),
        PARITY(3),
        SELECT(3);

        final int operands;

        Kind(int operands) {
            this.operands = operands;
        }
    }

    private static final Map<Integer, Cell> BY_TABLE = byTable();

    /** Returns the cell that computes a truth table, if there is one. */
    static @Nullable Cell of(int table) {
        return BY_TABLE.get(table);
    }

    int leaf(int operand) {
        return (first + operand) % Cut.MAX_LEAVES;
    }

    boolean negates(int operand) {
        return (negations >> operand & 1) != 0;
    }

    boolean negatesResult() {
        return negates(Cut.MAX_LEAVES);
    }

    private int table() {
        int a = Cut.column(leaf(0), negates(0));
        int b = Cut.column(leaf(1), negates(1));
        int c = Cut.column(leaf(2), negates(2));
        return Cut.negateIf(
                negatesResult(),
                switch (kind) {
                    case COPY -> a;
                    case AND -> a & b;
                    case XOR -> a ^ b;
                    case MAJORITY -> a & b | c & (a | b);
                    case PARITY -> a ^ b ^ c;
                    case SELECT -> a & b | ~a & c;
                });
    }

    private static Map<Integer, Cell> byTable() {
        Map<Integer, Cell> cells = new HashMap<>();
        for (Kind kind : Kind.values()) {
            for (int first = 0; first < Cut.MAX_LEAVES; first++) {
                for (int negations = 0; negations < 2 * Cut.ROWS; negations++) {
                    Cell cell = new Cell(kind, first, negations);
                    cells.putIfAbsent(cell.table(), cell);
                }
            }
        }
        return cells;
    }
}
