package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * CAIDA's AS relationships, serial 1 or 2: {@code provider|customer|-1} or {@code peer|peer|0}, and perhaps a source. For
 * servers, who need only the links, the relation may be missing.
 *
 * @param links by their two ASNs, the lower in the upper half
 */
record LinkFile(String file, Map<Long, Line> links) {
    private static final int MAX_MEBIBYTES = 128;
    private static final int MAX_LINKS = 1 << 21;
    private static final Splitter FIELDS =
            Splitter.on(CharMatcher.anyOf("|,;\"").or(CharMatcher.whitespace())).omitEmptyStrings();

    /** Where a link stands, and what its higher AS is to its lower one. */
    record Line(int number, @Nullable Relation relation) {}

    static LinkFile read(Path file) throws IOException {
        return parse(file.toString(), InputFile.readText(file, MAX_MEBIBYTES));
    }

    static LinkFile parse(String file, String text) {
        // Sorted, since the hash of a long would confuse the many links whose ends have the same XOR.
        Map<Long, Line> links = new TreeMap<>();
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            List<String> fields = FIELDS.splitToList(lines.next());
            // A spreadsheet's error, such as #REF!, is no comment.
            boolean comment = fields.isEmpty()
                    || fields.get(0).startsWith("#") && !fields.get(0).matches("#(N/A|[A-Z/0]+[!?])");
            boolean title = !comment
                    && links.isEmpty()
                    && fields.stream()
                                    .limit(2)
                                    .filter(field -> Asn.parse(field).isPresent())
                                    .count()
                            < 2
                    && !fields.get(fields.size() - 1).matches("-1|0");
            if (!comment && !title) {
                add(links, file + ":" + number, number, fields);
            }
        }
        checkArgument(!links.isEmpty(), "%s: has no links; a line is PROVIDER|CUSTOMER|-1 or PEER|PEER|0", file);
        return new LinkFile(file, links);
    }

    /** Returns the graph among the ASes that pass a test. */
    Topology topology(LongPredicate included) {
        long[] ends = links.keySet().stream()
                .filter(link -> included.test(link >>> Integer.SIZE) && included.test(link & Asn.MAX))
                .flatMapToLong(link -> LongStream.of(link >>> Integer.SIZE, link & Asn.MAX))
                .toArray();
        checkArgument(ends.length > 0, "%s: has no link with both ends in the region", file);
        return new Topology(ends);
    }

    boolean has(long asn, long neighbour) {
        return links.containsKey(key(asn, neighbour));
    }

    /** Returns what a neighbour is to an AS. */
    Relation relation(long asn, long neighbour) {
        Line line = links.get(key(asn, neighbour));
        checkArgument(line != null, "%s: does not say what AS%s is to AS%s", file, neighbour, asn);
        Relation relation = line.relation();
        checkArgument(relation != null, "%s:%s: needs a third field, -1 or 0", file, line.number());
        return asn < neighbour ? relation : relation.reversed();
    }

    private static void add(Map<Long, Line> links, String where, int number, List<String> fields) {
        checkArgument(fields.size() >= 2, "%s: a line is PROVIDER|CUSTOMER|-1 or PEER|PEER|0", where);
        long first = Asn.of(where, fields.get(0));
        long second = Asn.of(where, fields.get(1));
        checkArgument(first != second, "%s: links AS%s to itself", where, first);
        Relation relation = null;
        if (fields.size() > 2) {
            checkArgument(
                    fields.get(2).equals("-1") || fields.get(2).equals("0"), "%s: the relation must be -1 or 0", where);
            relation =
                    fields.get(2).equals("0") ? Relation.PEER : first < second ? Relation.CUSTOMER : Relation.PROVIDER;
        }
        Line earlier = links.putIfAbsent(key(first, second), new Line(number, relation));
        if (earlier != null && earlier.relation() != relation) {
            throw new IllegalArgumentException(where + ": contradicts line " + earlier.number()
                    + " on the relation of AS" + first + " and AS" + second);
        }
        checkArgument(links.size() <= MAX_LINKS, "%s: is over the limit of %s links", where, MAX_LINKS);
    }

    private static long key(long a, long b) {
        return Math.min(a, b) << Integer.SIZE | Math.max(a, b);
    }
}
