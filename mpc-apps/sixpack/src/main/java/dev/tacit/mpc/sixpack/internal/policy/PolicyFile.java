package dev.tacit.mpc.sixpack.internal.policy;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import com.google.re2j.PatternSyntaxException;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Asn;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Ranking;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The format of a member's policy, version 1. */
public final class PolicyFile {
    private static final int MAX_MEBIBYTES = 3;
    private static final Pattern LENGTHS =
            Pattern.compile("(.*?)\\s*(?:(\\+)|\\{\\s*(\\d{1,3})\\s*,\\s*(\\d{1,3})\\s*})?");
    private static final String BOUNDARY = "(?:^|$|[ ,{}])";

    private final Path file;
    private int line = 1;

    private PolicyFile(Path file) {
        this.file = file;
    }

    /** Reads a policy. The callback hears of each file before it is read. */
    public static ImportPolicy read(Path file, Consumer<Path> onFile) throws IOException {
        onFile.accept(file);
        PolicyFile reader = new PolicyFile(file);
        try {
            // Nodes keep every scalar as typed, and know their lines.
            return reader.policy(
                    new Compose(LoadSettings.builder().build())
                            .composeString(InputFile.readText(file, MAX_MEBIBYTES))
                            .orElseThrow(() ->
                                    new IllegalArgumentException("is empty; it needs at least the line version: 1")),
                    onFile);
        } catch (MarkedYamlEngineException e) {
            // The parser's own words can hold a private value, such as the name of an alias.
            throw new IOException(
                    file + ":"
                            + e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1)
                            + ": is not valid YAML; check the indentation and the brackets, and quote a value that starts with a symbol");
        } catch (StackOverflowError e) {
            throw new IOException(file + ": is nested too deeply", e);
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new IOException(file + ":" + reader.line + ": " + e.getMessage(), e);
        }
    }

    private ImportPolicy policy(Node root, Consumer<Path> onFile) throws IOException {
        Map<String, Node> top = fields(root, "version", "rpki", "bogon-exceptions", "rules");
        checkArgument(top.containsKey("version"), "needs the line version: 1");
        checkArgument(text(top.get("version")).equals("1"), "is of a version that this release does not know");
        List<Prefix> prefixes = new ArrayList<>();
        List<Range<Long>> asns = new ArrayList<>();
        for (Node exception : items(top.get("bogon-exceptions"))) {
            String text = text(exception);
            if (text.contains("/")) {
                prefixes.add(prefix(text));
            } else {
                asns.add(asns(text));
            }
        }
        List<ImportPolicy.Rule> rules =
                items(top.get("rules")).stream().map(this::rule).toList();
        Roas roas = Roas.NONE;
        if (top.containsKey("rpki")) {
            Path export = file.resolveSibling(text(top.get("rpki")));
            onFile.accept(export);
            roas = Roas.read(export);
        }
        return new ImportPolicy(new Bogons(prefixes, asns), roas, rules);
    }

    private ImportPolicy.Rule rule(Node node) {
        int start = lineOf(node);
        Map<String, Node> rule = fields(node, "neighbour", "prefix", "as-path", "rank");
        line = start;
        checkArgument(rule.containsKey("rank"), "the rule needs a rank: 1 to 15, or drop");
        String spelled = text(rule.get("rank"));
        Integer rank = spelled.equalsIgnoreCase("drop") ? Integer.valueOf(0) : Ints.tryParse(spelled);
        if (rank == null || rank < 0 || rank > Ranking.HIGHEST) {
            throw new IllegalArgumentException("a rank is 1 to 15, or drop");
        }
        return new ImportPolicy.Rule(
                conditions(rule.get("neighbour"), PolicyFile::neighbour),
                conditions(rule.get("prefix"), PolicyFile::prefixes),
                conditions(rule.get("as-path"), PolicyFile::paths),
                new ImportPolicy.Verdict(rank, "of the rule in line " + start));
    }

    private <T> List<Predicate<T>> conditions(@Nullable Node node, Function<String, Predicate<T>> parser) {
        if (node != null) {
            line = lineOf(node);
            checkArgument(
                    !items(node).isEmpty(),
                    "a condition is empty; fill it in, or leave its key out to match everything");
        }
        return items(node).stream().map(this::text).map(parser).toList();
    }

    private static Predicate<Member> neighbour(String text) {
        if (text.contains(".") || text.contains(":")) {
            Address address = Address.parse(text);
            return member -> member.address().equals(address);
        }
        Range<Long> asns = asns(text);
        return member -> asns.contains(member.asn());
    }

    private static Range<Long> asns(String text) {
        List<String> ends = Splitter.on('-').limit(2).splitToList(text);
        long from = Asn.parseTyped(ends.get(0), "an AS number");
        long to = Asn.parseTyped(ends.get(ends.size() - 1), "an AS number");
        checkArgument(from <= to, "a range of AS numbers runs backwards");
        return Range.closed(from, to);
    }

    /** As in BIRD: exactly this prefix, with a plus also longer ones, and with braces those of some lengths. */
    private static Predicate<Prefix> prefixes(String text) {
        Matcher parts = LENGTHS.matcher(text);
        checkArgument(parts.matches(), "a prefix does not fit on one line");
        Prefix base = prefix(parts.group(1));
        int bits = 8 * Address.size(base.ipv6());
        boolean ranged = parts.group(3) != null;
        int from = ranged ? Integer.parseInt(parts.group(3)) : base.length();
        int to = ranged ? Integer.parseInt(parts.group(4)) : parts.group(2) != null ? bits : from;
        checkArgument(base.length() <= from && from <= to && to <= bits, "the lengths in braces do not fit the prefix");
        return prefix -> base.covers(prefix) && prefix.length() >= from && prefix.length() <= to;
    }

    private static Prefix prefix(String text) {
        checkArgument(text.matches("[0-9a-fA-F.:]+/\\d+"), "write a prefix as 192.0.2.0/24, and several in [brackets]");
        Prefix prefix = Prefix.parse(text);
        checkArgument(
                Address.parse(text.substring(0, text.indexOf('/')))
                        .equals(new Address(prefix.ipv6(), prefix.high(), prefix.low())),
                "a prefix has bits set beyond its length");
        return prefix;
    }

    /** RE2 matches in linear time, whatever path another member sends. */
    private static Predicate<AsPath> paths(String expression) {
        try {
            com.google.re2j.Pattern pattern = com.google.re2j.Pattern.compile(expression.replace("_", BOUNDARY));
            return path -> pattern.matcher(path.spelled()).find();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("the as-path is no regular expression: " + e.getDescription(), e);
        }
    }

    private Map<String, Node> fields(Node node, String... names) {
        List<String> known = List.of(names);
        line = lineOf(node);
        if (!(node instanceof MappingNode map)) {
            throw new IllegalArgumentException("needs keys here, such as " + known);
        }
        Map<String, Node> fields = new HashMap<>();
        for (NodeTuple field : map.getValue()) {
            String key = text(field.getKeyNode());
            String name = key.toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-").replace("neighbor", "neighbour");
            checkArgument(known.contains(name), "the key '%s' is none of %s", key, known);
            checkArgument(fields.put(name, field.getValueNode()) == null, "has the key %s twice", name);
        }
        return fields;
    }

    /** One value needs no list around it. */
    private static List<Node> items(@Nullable Node node) {
        if (node == null
                || node instanceof ScalarNode scalar && scalar.getValue().isBlank()) {
            return List.of();
        }
        return node instanceof SequenceNode list ? list.getValue() : List.of(node);
    }

    private String text(Node node) {
        line = lineOf(node);
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue().strip();
        }
        throw new IllegalArgumentException("needs one value here; put it in quotes if it has brackets or braces");
    }

    private static int lineOf(Node node) {
        return node.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
    }
}
