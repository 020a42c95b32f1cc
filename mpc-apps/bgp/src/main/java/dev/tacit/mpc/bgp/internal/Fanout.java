package dev.tacit.mpc.bgp.internal;

import com.google.common.math.IntMath;
import dev.tacit.mpc.SecretInt;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The arcs of a scope, laid out by their speakers. An AS has rows of up to 128 arcs, so that its bit meets a whole row in
 * one vector AND, at the cost in OTs of a single arc.
 */
final class Fanout {
    private static final int WIDEST = 128;

    /**
     * The rows of one width.
     *
     * @param speakers the lane of each row's AS
     * @param start where its first column lies among the joined columns of all groups
     */
    private record Group(int width, int[] speakers, int start) {}

    private final List<Group> groups = new ArrayList<>();
    /** For each arc, its lane among the joined columns. */
    private final int[] places;
    /** The other way round. Padding has the last arc, and is never read. */
    private final int[] arcs;

    Fanout(Scope scope) {
        int[] firstRow = new int[scope.nodes.length];
        int[] columnStride = new int[scope.nodes.length];
        int start = 0;
        for (int width = 1; width <= WIDEST; width *= 2) {
            int[] speakers = rowsOf(scope, width);
            for (int row = speakers.length - 1; row >= 0; row--) {
                firstRow[speakers[row]] = start + row;
                columnStride[speakers[row]] = speakers.length;
            }
            if (speakers.length > 0) {
                groups.add(new Group(width, speakers, start));
            }
            start += width * speakers.length;
        }
        this.places = new int[scope.arcs.length];
        this.arcs = new int[start];
        Arrays.fill(arcs, places.length - 1);
        int[] placed = new int[scope.nodes.length];
        for (int arc = 0; arc < places.length; arc++) {
            int speaker = scope.laneOfSpeaker(scope.arcs[arc]);
            int rank = placed[speaker]++;
            places[arc] = firstRow[speaker] + rank / WIDEST + rank % WIDEST * columnStride[speaker];
            arcs[places[arc]] = arc;
        }
    }

    /** Takes a bit for each arc. The result takes a bit for each AS, and ANDs it with those of the arcs on which it speaks. */
    UnaryOperator<SecretInt> over(SecretInt byArc) {
        List<List<SecretInt>> columns =
                groups.stream().map(group -> columnsOf(group, byArc)).toList();
        return byNode -> {
            List<SecretInt> products = new ArrayList<>();
            for (int i = 0; i < groups.size(); i++) {
                int[] speakers = groups.get(i).speakers();
                SecretInt byRow = byNode.gather(speakers.length, row -> speakers[row]);
                columns.get(i).forEach(column -> products.add(byRow.and(column)));
            }
            return SecretInt.join(products).gather(places.length, arc -> places[arc]);
        };
    }

    private List<SecretInt> columnsOf(Group group, SecretInt byArc) {
        int rows = group.speakers().length;
        return IntStream.range(0, group.width())
                .mapToObj(column -> byArc.gather(rows, row -> arcs[group.start() + column * rows + row]))
                .toList();
    }

    /** Links have two ends, so an AS speaks on as many arcs as it listens on. */
    private static int[] rowsOf(Scope scope, int width) {
        return IntStream.range(0, scope.nodes.length)
                .filter(lane -> scope.length(lane) > 0
                        && Math.min(WIDEST, IntMath.ceilingPowerOfTwo(scope.length(lane))) == width)
                .flatMap(lane -> IntStream.range(0, IntMath.divide(scope.length(lane), WIDEST, RoundingMode.CEILING))
                        .map(row -> lane))
                .toArray();
    }
}
