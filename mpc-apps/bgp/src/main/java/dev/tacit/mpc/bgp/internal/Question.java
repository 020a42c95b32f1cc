package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the servers are asked to compute, all of it public.
 *
 * @param failures ASes and links to leave out, as {@code 174} or {@code 174-701}
 */
record Question(SortedSet<Long> destinations, SortedSet<String> failures, int maxHops) {
    static final int DEFAULT_HOPS = 20;
    static final int MAX_HOPS = 100;
    static final int MAX_DESTINATIONS = 256;

    private static final Pattern WRITTEN = Pattern.compile("dest ([\\d ]+?)(?: fail ([-\\d ]+?))? max-hops (\\d{1,3})");
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    Question {
        checkArgument(
                !destinations.isEmpty() && destinations.size() <= MAX_DESTINATIONS,
                "give --dest 1 to %s times",
                MAX_DESTINATIONS);
        checkArgument(maxHops >= 1 && maxHops <= MAX_HOPS, "--max-hops lies between 1 and %s", MAX_HOPS);
        destinations.forEach(
                asn -> checkArgument(!failures.contains(asn.toString()), "AS%s is both a destination and failed", asn));
    }

    static Question of(List<String> destinations, List<String> failures, int maxHops) {
        return new Question(
                destinations.stream()
                        .map(text -> Asn.of("--dest", text))
                        .collect(Collectors.toCollection(TreeSet::new)),
                failures.stream().map(Question::failure).collect(Collectors.toCollection(TreeSet::new)),
                maxHops);
    }

    /** Undoes {@link #toString}, whatever the order, letter case and blanks. */
    static Optional<Question> parse(String line) {
        Matcher parts = WRITTEN.matcher(
                CharMatcher.whitespace().trimAndCollapseFrom(line, ' ').toLowerCase(Locale.ROOT));
        return parts.matches()
                ? Optional.of(of(
                        WORDS.splitToList(parts.group(1)),
                        WORDS.splitToList(Strings.nullToEmpty(parts.group(2))),
                        Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    /** Returns the arcs that the failures take away. Refuses an AS or link that the topology lacks. */
    BitSet failedArcs(Topology topology) {
        destinations.forEach(
                asn -> checkArgument(topology.find(asn) >= 0, "the destination AS%s is not in the topology", asn));
        BitSet failed = new BitSet();
        for (String failure : failures) {
            long[] ends = Splitter.on('-')
                    .splitToStream(failure)
                    .mapToLong(Long::parseLong)
                    .toArray();
            (ends.length == 1 ? topology.arcsOf(topology.node(ends[0])) : IntStream.of(topology.arc(ends[0], ends[1])))
                    .forEach(failed::set);
        }
        return failed;
    }

    /** The line with which operators approve it. */
    @Override
    public String toString() {
        return "dest " + Joiner.on(' ').join(destinations)
                + (failures.isEmpty() ? "" : " fail " + String.join(" ", failures)) + " max-hops " + maxHops;
    }

    private static String failure(String text) {
        return Splitter.on(CharMatcher.anyOf("-|"))
                .limit(2)
                .splitToStream(text)
                .map(end -> Asn.of("--fail", end))
                .sorted()
                .map(String::valueOf)
                .collect(Collectors.joining("-"));
    }
}
