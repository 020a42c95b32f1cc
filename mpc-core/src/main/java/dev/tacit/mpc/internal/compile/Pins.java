package dev.tacit.mpc.internal.compile;

import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Node;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.spi.Sharing;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the nodes of a body whose sharing the program has decided. Pins flow forwards as far as their sharing can compute.
 * What merely rearranges inputs and constants is done where it is first needed, and the rest is left open.
 */
final class Pins {
    /** No pin reaches the node. */
    static final int OPEN = -1;

    /** Tells which pins reach the results of a callee, given those that reach its parameters. */
    interface Callees {
        List<Integer> resultPins(int call, List<Integer> parameterPins);
    }

    private final Body body;
    private final Arenas arenas;
    private final int[] pins;
    private final int[] chosen;

    Pins(Body body, List<Integer> parameterPins, boolean isProgram, Arenas arenas, Callees callees) {
        this.body = body;
        this.arenas = arenas;
        this.pins = new int[body.size()];
        this.chosen = new int[body.size()];
        BitSet floating = new BitSet();
        Iterator<Integer> nextParameter = parameterPins.iterator();
        List<Integer> returned = List.of();
        for (int id = 0; id < body.size(); id++) {
            Node node = body.node(id);
            if (node.op() == Op.CALL) {
                returned = callees.resultPins(
                        id, IntStream.of(node.operands()).mapToObj(this::pin).toList());
            }
            pins[id] = switch (node.op()) {
                case PARAMETER -> nextParameter.next();
                case PIN -> arenas.of(node.detail(Sharing.class));
                case RESULT -> returned.get(node.detail(Integer.class));
                default -> inherited(node);
            };
            chosen[id] = pins[id] != OPEN && canCompute(pins[id], node) ? pins[id] : OPEN;
            floating.set(
                    id,
                    switch (node.op()) {
                        case PARAMETER -> isProgram;
                        case CONSTANT -> true;
                        case MOVE, WINDOW, CONCAT ->
                            IntStream.of(node.operands()).allMatch(floating::get);
                        default -> false;
                    });
        }
        followUsers(floating);
    }

    int pin(int id) {
        return pins[id];
    }

    /** Returns the arena in which a node must be computed, or {@link #OPEN}. */
    int fixed(int id) {
        return chosen[id];
    }

    /** Returns whether any operation is left open. */
    boolean leaveWork() {
        return IntStream.range(0, chosen.length)
                .anyMatch(id -> chosen[id] == OPEN
                        && switch (body.node(id).op()) {
                            case PARAMETER, CONSTANT, CALL, RESULT -> false;
                            default -> true;
                        });
    }

    private int inherited(Node node) {
        for (int operand : node.operands()) {
            // A widened integer goes back into its ring, though it is widened as bits.
            boolean cast = node.op() == Op.WINDOW
                    && node.detail(Integer.class) == 0
                    && node.type().width() <= Long.SIZE
                    && node.type().width() > 1;
            if (pins[operand] != OPEN && (cast || canCompute(pins[operand], node))) {
                return pins[operand];
            }
        }
        return OPEN;
    }

    private boolean canCompute(int arena, Node node) {
        return !arenas.isRing(arena) || ringComputes(body, node);
    }

    static boolean ringComputes(Body body, Node node) {
        return switch (node.op()) {
            case PARAMETER, CONSTANT, PIN, RESULT, ADD, SUBTRACT, MULTIPLY, MOVE, MATRIX, SUM_LANES -> true;
            case WINDOW ->
                node.detail(Integer.class) == 0
                        && node.type().width()
                                <= body.node(node.operands()[0]).type().width()
                        && body.node(node.operands()[0]).type().width() <= Long.SIZE;
            default -> false;
        };
    }

    private void followUsers(BitSet floating) {
        for (int id = body.size() - 1; id >= 0; id--) {
            for (int operand : body.node(id).operands()) {
                if (floating.get(operand)
                        && chosen[id] != OPEN
                        && body.node(id).op() != Op.CALL
                        && canCompute(chosen[id], body.node(operand))) {
                    chosen[operand] = chosen[id];
                }
            }
        }
    }
}
