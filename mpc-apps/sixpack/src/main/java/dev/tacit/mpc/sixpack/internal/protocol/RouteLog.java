package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One server's routes, in the order of their latest change. Each proxy reads on from its own cursor, so one that joins
 * reads the whole table, and one that lags costs no memory and skips what was replaced meanwhile. Both servers apply
 * the same updates, and so agree on every position without a message. For one thread.
 */
final class RouteLog {
    /** An update, and for an announcement this server's shares. */
    record Line(long position, Update update, ExportAll.@Nullable Route shares) {}

    /** Some lines, the cursor after them, and whether that is the log's end. */
    record Page(List<Line> lines, long cursor, boolean last) {}

    private final NavigableMap<Long, Line> lines = new TreeMap<>();
    private final RouteTable<Line> table = new RouteTable<>();

    /** Oldest first. */
    private final Map<Update, Long> withdrawals = new LinkedHashMap<>();

    private final Map<Update, Long> markers = new HashMap<>();
    private final int[] announced;
    private long end;

    RouteLog(int members) {
        this.announced = new int[members];
    }

    long end() {
        return end;
    }

    int prefixes() {
        return table.prefixes().size();
    }

    int announcedBy(int member) {
        return announced[member];
    }

    boolean isSettled(int member) {
        return markers.containsKey(new Update.Settled(member));
    }

    List<RouteTable.Entry<Line>> routes(Prefix prefix) {
        return table.routes(prefix);
    }

    /** Returns whether a reader at a cursor, who has so many routes to a prefix, has them as they stand. */
    boolean isCurrent(Prefix prefix, int count, long cursor) {
        List<RouteTable.Entry<Line>> routes = table.routes(prefix);
        return routes.size() == count && routes.stream().allMatch(route -> route.value.position() <= cursor);
    }

    void announce(Update.Announce update, ExportAll.Route shares) {
        Line replaced = table.replace(update.prefix(), update.announcer(), append(update, shares));

        if (replaced == null) {
            announced[update.announcer()]++;
        } else {
            lines.remove(replaced.position());
        }
    }

    void withdraw(Update.Withdraw update) {
        Line replaced = table.replace(update.prefix(), update.announcer(), null);
        if (replaced == null) {
            return;
        }
        lines.remove(replaced.position());
        announced[update.announcer()]--;
        appendOnce(update, withdrawals);
    }

    void withdrawAll(int announcer) {
        if (announced[announcer] > 0) {
            // Sorted, since the two servers' hash tables need not have one order.
            ImmutableList.sortedCopyOf(table.prefixesOf(announcer))
                    .forEach(prefix -> withdraw(new Update.Withdraw(announcer, prefix)));
        }
    }

    /** Appends an update that is about no prefix, and that later readers need too. */
    void mark(Update marker) {
        appendOnce(marker, markers);
    }

    /** Returns what follows a cursor. A full page ends at a round position, so that readers who lag fall into step. */
    Page read(long cursor) {
        List<Line> page =
                Lists.newArrayList(Iterables.limit(lines.tailMap(cursor, false).values(), Batch.LIMIT));
        long reached =
                page.size() < Batch.LIMIT ? end : page.get(Batch.LIMIT - 1).position();
        long stop = reached == end ? end : reached - reached % Batch.LIMIT;
        page.removeIf(line -> line.position() > stop);
        return new Page(page, stop, stop == end);
    }

    /** Forgets the withdrawals that every reader has passed. */
    void trim(long cursor) {
        for (Iterator<Long> oldest = withdrawals.values().iterator(); oldest.hasNext(); ) {
            long position = oldest.next();
            if (position > cursor) {
                return;
            }
            lines.remove(position);
            oldest.remove();
        }
    }

    private void appendOnce(Update update, Map<Update, Long> positions) {
        Long earlier = positions.remove(update);
        if (earlier != null) {
            lines.remove(earlier);
        }
        positions.put(update, append(update, null).position());
    }

    private Line append(Update update, ExportAll.@Nullable Route shares) {
        Line line = new Line(++end, update, shares);
        lines.put(end, line);
        return line;
    }
}
