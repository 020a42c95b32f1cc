package dev.tacit.mpc.sixpack.internal.input;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Asn;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import dev.tacit.mpc.sixpack.internal.bgp.Event;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the text of {@code bgpdump -m}, with or without the field for large communities that {@code -l} adds. */
public final class BgpdumpFile {
    private static final Pattern FORMAT = Pattern.compile("(BGP4MP|TABLE_DUMP)\\w*");
    private static final Splitter FIELDS = Splitter.on('|').trimResults();
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();
    private static final ImmutableMap<String, Integer> WELL_KNOWN =
            ImmutableMap.of("NO-EXPORT", 0xff01, "NO-ADVERTISE", 0xff02, "LOCAL-AS", 0xff03);
    private static final int TITLE_LINES = 20;
    private static final int MAX_LINE_MEBIBYTES = 1;

    // Positions of the fields, once a path id is taken out.
    private static final int KIND = 2;
    private static final int PEER = 3;
    private static final int ASN = 4;
    private static final int PREFIX = 5;
    private static final int PATH = 6;
    private static final int COMMUNITIES = 11;

    private final Consumer<Event> sink;
    private long line;
    private boolean started;

    private BgpdumpFile(Consumer<Event> sink) {
        this.sink = sink;
    }

    /** Passes on the file's events in order. A damaged line is an error; a cut one at the end is a warning. */
    public static void read(Path file, Consumer<Event> sink, Consumer<String> warnings) throws IOException {
        BgpdumpFile reader = new BgpdumpFile(sink);
        try (BufferedReader in = InputFile.openLines(file, MAX_LINE_MEBIBYTES)) {
            try {
                reader.lines(in);
            } catch (EOFException e) {
                warnings.accept(file + ": is cut off in line " + reader.line + "; using the whole lines before it");
            } catch (IllegalArgumentException e) {
                throw new IOException(file + ":" + reader.line + ": " + e.getMessage(), e);
            } catch (IOException e) {
                throw InputFile.explain(file, e);
            }
        }
    }

    private void lines(BufferedReader in) throws IOException {
        boolean titled = false;
        for (line = 1; ; line++) {
            String text = in.readLine();
            if (text == null) {
                checkArgument(started || !titled, "the file ends without a line of bgpdump -m");
                return;
            }
            List<String> fields = new ArrayList<>(FIELDS.splitToList(text.toUpperCase(Locale.ROOT)));
            if (fields.stream().allMatch(String::isEmpty) || fields.get(0).startsWith("#")) {
                continue;
            }
            boolean isRecord = FORMAT.matcher(fields.get(0)).matches();
            if (!started && fields.size() == 1 && line <= TITLE_LINES) {
                titled = true;
            } else if (fields.size() < fieldsDue(fields) && started && in.read() < 0) {
                throw new EOFException();
            } else {
                checkArgument(isRecord, "is not a line of bgpdump -m, which starts with BGP4MP| or TABLE_DUMP|");
                checkArgument(fields.size() >= fieldsDue(fields), "has too few fields for a line of bgpdump -m");
                started = true;
                event(fields);
            }
        }
    }

    /** A route's communities must be followed by a bar, or a cut line could pass with a part of its policy. */
    private static int fieldsDue(List<String> fields) {
        int pathId = hasPathId(fields) ? 1 : 0;
        return switch (fields.size() > KIND ? fields.get(KIND) : "") {
            case "STATE" -> PREFIX + 2;
            case "W" -> PREFIX + 1 + pathId;
            default -> COMMUNITIES + 3 + pathId;
        };
    }

    private static boolean hasPathId(List<String> fields) {
        return fields.get(0).endsWith("_AP");
    }

    private void event(List<String> fields) {
        if (fields.get(0).contains("_LOCAL")) {
            return; // The collector's own messages.
        }
        Address peer = Address.parse(fields.get(PEER));
        long asn = Asn.parse(fields.get(ASN), "the peer's AS");
        String kind = fields.get(KIND);
        if (kind.equals("STATE")) {
            if (Event.PeeringLost.between(
                    Asn.parse(fields.get(PREFIX), "the old state"),
                    Asn.parse(fields.get(PREFIX + 1), "the new state"))) {
                sink.accept(new Event.PeeringLost(peer, asn));
            }
            return;
        }
        Prefix prefix = Prefix.parse(fields.get(PREFIX));
        long pathId = hasPathId(fields) ? Asn.parse(fields.remove(PREFIX + 1), "the path id") : 0;
        if (kind.equals("W")) {
            sink.accept(new Event.Withdrawn(peer, asn, prefix, pathId));
            return;
        }
        checkArgument(kind.equals("A") || kind.equals("B"), "the third field is none of A, B, W and STATE");
        String next = fields.get(COMMUNITIES + 1);
        String tags = fields.get(COMMUNITIES) + (next.equals("AG") || next.equals("NAG") ? "" : " " + next);
        List<Community> communities =
                WORDS.splitToStream(tags).map(BgpdumpFile::community).toList();
        sink.accept(new Event.Announced(peer, asn, prefix, pathId, AsPath.parse(fields.get(PATH)), communities));
    }

    private static Community community(String text) {
        Integer wellKnown = WELL_KNOWN.get(text);
        if (wellKnown != null) {
            return new Community.Standard(0xffff, wellKnown);
        }
        long[] parts = Splitter.on(':')
                .splitToStream(text)
                .mapToLong(part -> Asn.parse(part, "a part of a community"))
                .toArray();
        checkArgument(parts.length == 2 || parts.length == 3, "a community is neither a:b nor a:b:c");
        return parts.length == 2
                ? new Community.Standard(parts[0], parts[1])
                : new Community.Large(parts[0], parts[1], parts[2]);
    }
}
