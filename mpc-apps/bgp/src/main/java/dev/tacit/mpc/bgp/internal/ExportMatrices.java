package dev.tacit.mpc.bgp.internal;

import com.google.common.collect.Streams;
import com.google.common.math.IntMath;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.library.Segments;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The export matrices of all kept ASes, laid out for a lookup. Each is cut into tiles of up to 128 columns, which one OT
 * covers. A lane holds one row of one tile, so a lookup is a vector AND with the row's selector and an XOR over each tile.
 */
final class ExportMatrices {
    private static final int WIDEST = 128;

    /**
     * The tiles of one width.
     *
     * @param lanes the kept ASes that have them
     */
    private record Group(int width, int[] lanes, Segments tiles) {
        String name() {
            return "exports by " + width;
        }
    }

    private final Scope scope;
    private final Topology topology;
    private final List<Group> groups = new ArrayList<>();
    private final int[] firstArc;
    /** For each AS: its first tile among the joined bits of all groups, and the distance to the tile's next column. */
    private final int[] firstTile;

    private final int[] columnStride;

    ExportMatrices(Scope scope) {
        this.scope = scope;
        this.topology = scope.topology;
        this.firstArc = new int[scope.nodes.length];
        this.firstTile = new int[scope.nodes.length];
        this.columnStride = new int[scope.nodes.length];
        IntStream.range(1, firstArc.length)
                .forEach(lane -> firstArc[lane] = firstArc[lane - 1] + scope.length(lane - 1));
        int bits = 0;
        for (int width = 1; width <= WIDEST; width *= 2) {
            int wanted = width;
            int[] lanes = IntStream.range(0, scope.nodes.length - 1)
                    .filter(lane -> width(lane) == wanted)
                    .toArray();
            int[] rows = Arrays.stream(lanes)
                    .flatMap(lane -> IntStream.range(0, tiles(lane)).map(tile -> scope.length(lane) + 1))
                    .toArray();
            int next = bits;
            for (int lane : lanes) {
                firstTile[lane] = next;
                columnStride[lane] = rows.length;
                next += tiles(lane);
            }
            bits += width * rows.length;
            if (lanes.length > 0) {
                groups.add(new Group(width, lanes, Segments.of(rows)));
            }
        }
    }

    List<SecretInt> declare(ProgramBuilder p) {
        return groups.stream()
                .map(group -> p.inputShares(
                        group.name(), Type.uint(group.width()), group.tiles().lanes()))
                .toList();
    }

    Map<String, Values> inputs(IntFunction<byte[]> shares) {
        Map<String, Values> inputs = new HashMap<>();
        for (Group group : groups) {
            Type type = Type.uint(group.width());
            byte[] lanes = new byte[group.tiles().lanes() * type.bytes()];
            int at = 0;
            for (int lane : group.lanes()) {
                at = copyTiles(lane, shares.apply(scope.nodes[lane]), type.bytes(), lanes, at);
            }
            for (int i = 0; group.width() < Byte.SIZE && i < lanes.length; i++) {
                lanes[i] &= (byte) ((1 << group.width()) - 1);
            }
            inputs.put(group.name(), Values.ofBytes(type, lanes));
        }
        return inputs;
    }

    /**
     * Returns whom each AS tells of its route, in a layout for {@link #onArcs}.
     *
     * @param hops a bit for each arc
     */
    SecretInt lookUp(List<SecretInt> matrices, SecretInt hops, SecretInt destination) {
        SecretInt selectors = SecretInt.join(List.of(hops, destination));
        List<SecretInt> columns = new ArrayList<>();
        Streams.forEachPair(groups.stream(), matrices.stream(), (group, rows) -> {
            int[] sources = Arrays.stream(group.lanes())
                    .flatMap(lane -> IntStream.range(0, tiles(lane) * (scope.length(lane) + 1))
                            .map(i -> i % (scope.length(lane) + 1))
                            .map(row -> row < scope.length(lane) ? firstArc[lane] + row : hops.lanes() + lane))
                    .toArray();
            SecretInt selected = selectors
                    .gather(sources.length, i -> sources[i])
                    .select(rows, rows.builder().constant(rows.type(), 0));
            SecretInt tiles = group.tiles().reduce(selected, SecretInt::xor);
            IntStream.range(0, group.width()).mapToObj(tiles::bit).forEach(columns::add);
        });
        columns.add(hops.builder().constant(Type.BIT, 0));
        return SecretInt.join(columns);
    }

    /** Returns whether the speaker of each of the given arcs tells its listener. */
    SecretInt onArcs(SecretInt told, int[] arcs) {
        return told.gather(arcs.length, i -> {
            if (arcs[i] == Scope.NOTHING) {
                return told.lanes() - 1;
            }
            int lane = scope.laneOf(topology.speaker(arcs[i]));
            int column = topology.position(topology.reverse(arcs[i]));
            return firstTile[lane] + column / WIDEST + column % WIDEST * columnStride[lane];
        });
    }

    /** Takes the rows of the arcs that are in scope, and then the AS's own. */
    private int copyTiles(int lane, byte[] share, int tileBytes, byte[] out, int start) {
        int degree = topology.degree(scope.nodes[lane]);
        int at = start;
        for (int column = 0; column < Kernel.rowBytes(degree); column += tileBytes) {
            for (int i = 0; i <= scope.length(lane); i++, at += tileBytes) {
                int row = i < scope.length(lane) ? topology.position(scope.arcs[firstArc[lane] + i]) : degree;
                System.arraycopy(
                        share,
                        Algorithm.rowAt(degree, row) + column,
                        out,
                        at,
                        Math.min(tileBytes, Kernel.rowBytes(degree) - column));
            }
        }
        return at;
    }

    private int width(int lane) {
        return Math.min(WIDEST, IntMath.ceilingPowerOfTwo(topology.degree(scope.nodes[lane])));
    }

    private int tiles(int lane) {
        return IntMath.divide(topology.degree(scope.nodes[lane]), WIDEST, RoundingMode.CEILING);
    }
}
