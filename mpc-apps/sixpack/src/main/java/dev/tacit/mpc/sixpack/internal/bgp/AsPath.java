package dev.tacit.mpc.sixpack.internal.bgp;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An AS path, held as BGP encodes it with 4-byte numbers. Immutable; {@code toString} does not show it. */
public final class AsPath {
    /** The path of a route that starts inside the AS. */
    public static final AsPath EMPTY = new AsPath(new byte[0], 0);

    /** More numbers than a BGP message of 4,096 bytes can carry. */
    public static final int MAX_ASNS = 2048;

    private static final int MAX_PER_SEGMENT = 255;
    private static final Pattern TOKEN = Pattern.compile("\\s*+(\\{[^}]*+}|\\([^)]*+\\)|\\[[^]]*+]|[\\d\\s]++)\\s*+");
    private static final Splitter NUMBERS = Splitter.onPattern("[,\\s]").omitEmptyStrings();

    /** In the order of their codes, from 1 (RFC 4271 and RFC 5065), with bgpdump's spelling. */
    private enum Kind {
        SET(1, "{", ",", "}"),
        SEQUENCE(2, "", " ", ""),
        CONFEDERATION_SEQUENCE(3, "(", " ", ")"),
        CONFEDERATION_SET(4, "[", ",", "]");

        static final ImmutableList<Kind> ALL = ImmutableList.copyOf(values());

        final int code;
        final String open;
        final String separator;
        final String close;

        Kind(int code, String open, String separator, String close) {
            this.code = code;
            this.open = open;
            this.separator = separator;
            this.close = close;
        }
    }

    private record Segment(Kind kind, List<Long> asns) {
        boolean isConfederation() {
            return kind == Kind.CONFEDERATION_SEQUENCE || kind == Kind.CONFEDERATION_SET;
        }

        int length() {
            return kind == Kind.SET || kind == Kind.CONFEDERATION_SET ? 1 : asns.size();
        }

        /** The length as RFC 6793 counts it. */
        int hops() {
            return isConfederation() ? 0 : length();
        }
    }

    private final byte[] encoded;
    private final int length;

    private AsPath(byte[] encoded, int length) {
        this.encoded = encoded;
        this.length = length;
    }

    /** Reads all that remains, as the value of an AS_PATH attribute. */
    public static AsPath read(ByteBuffer in, boolean fourByteAsns) {
        return of(segments(in, fourByteAsns));
    }

    /** Parses what {@link #spelled} returns. */
    public static AsPath parse(String text) {
        List<Segment> segments = new ArrayList<>();
        String path = text.strip();
        Matcher token = TOKEN.matcher(path);
        for (int at = 0; at < path.length(); at = token.end()) {
            checkArgument(
                    token.region(at, path.length()).lookingAt(), "the AS path is not plain numbers and sets in braces");
            String part = token.group(1);
            Kind kind = Kind.ALL.stream()
                    .filter(each -> each != Kind.SEQUENCE && part.startsWith(each.open))
                    .findFirst()
                    .orElse(Kind.SEQUENCE);
            List<Long> asns = NUMBERS.splitToStream(
                            part.substring(kind.open.length(), part.length() - kind.close.length()))
                    .map(number -> Asn.parse(number, "a part of the AS path"))
                    .toList();
            Lists.partition(asns, MAX_PER_SEGMENT).forEach(some -> segments.add(new Segment(kind, some)));
        }
        return of(segments);
    }

    /** Restores the 4-byte numbers of a path that came through a 2-byte session (RFC 6793, 4.2.3). */
    public AsPath mergedWith(AsPath as4Path) {
        List<Segment> tail = as4Path.segments().stream()
                .filter(segment -> !segment.isConfederation())
                .toList();
        int missing = segments().stream().mapToInt(Segment::hops).sum()
                - tail.stream().mapToInt(Segment::hops).sum();
        if (missing < 0) {
            return this;
        }
        List<Segment> merged = new ArrayList<>();
        for (Segment segment : segments()) {
            if (segment.hops() > missing) {
                if (missing > 0) {
                    merged.add(new Segment(segment.kind(), segment.asns().subList(0, missing)));
                }
                break;
            }
            merged.add(segment);
            missing -= segment.hops();
        }
        merged.addAll(tail);
        return of(merged);
    }

    /** Returns the number of ASes, a set counting as one. */
    public int length() {
        return length;
    }

    /** Returns every number in it. */
    public LongStream asns() {
        return segments().stream().flatMap(segment -> segment.asns().stream()).mapToLong(Long::longValue);
    }

    /** Returns whether an AS was the last to pass it on (RFC 4271, 6.3). */
    public boolean startsWith(long asn) {
        return segments().stream()
                .limit(1)
                .anyMatch(first -> first.kind() == Kind.SEQUENCE && first.asns().get(0) == asn);
    }

    /** Returns the AS that the route starts in, or empty if the path does not end in a sequence (RFC 6811, 2). */
    public OptionalLong origin() {
        List<Segment> segments = segments();
        Segment last = segments.isEmpty() ? null : segments.get(segments.size() - 1);
        return last == null || last.kind() != Kind.SEQUENCE
                ? OptionalLong.empty()
                : OptionalLong.of(last.asns().get(last.asns().size() - 1));
    }

    /** Returns whether it may come from another AS: it has no confederation's segment (RFC 5065) and no AS 0 (RFC 7607). */
    public boolean isExternal() {
        return segments().stream()
                .noneMatch(
                        segment -> segment.isConfederation() || segment.asns().contains(0L));
    }

    /** Returns the value of an AS_PATH attribute with 4-byte numbers. */
    public byte[] toBytes() {
        return encoded.clone();
    }

    /** Returns the path as bgpdump spells it. */
    public String spelled() {
        StringBuilder text = new StringBuilder();
        for (Segment segment : segments()) {
            text.append(text.isEmpty() ? "" : " ").append(segment.kind().open);
            for (int i = 0; i < segment.asns().size(); i++) {
                text.append(i == 0 ? "" : segment.kind().separator)
                        .append(segment.asns().get(i).longValue());
            }
            text.append(segment.kind().close);
        }
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AsPath that && Arrays.equals(encoded, that.encoded);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded);
    }

    @Override
    public String toString() {
        return "an AS path";
    }

    private List<Segment> segments() {
        return segments(ByteBuffer.wrap(encoded), true);
    }

    private static List<Segment> segments(ByteBuffer in, boolean fourByteAsns) {
        List<Segment> segments = new ArrayList<>(1);
        while (in.hasRemaining()) {
            int code = in.get();
            long[] asns = new long[Byte.toUnsignedInt(in.get())];
            checkArgument(
                    code >= 1 && code <= Kind.ALL.size() && asns.length > 0,
                    "an AS path has an empty segment or one of no known type");
            for (int i = 0; i < asns.length; i++) {
                asns[i] = fourByteAsns ? Integer.toUnsignedLong(in.getInt()) : in.getChar();
            }
            segments.add(new Segment(Kind.ALL.get(code - 1), Longs.asList(asns)));
        }
        return segments;
    }

    /** Joins neighbouring sequences, so that equal paths have equal bytes however routers have split them. */
    private static List<Segment> canonical(List<Segment> segments) {
        List<Segment> joined = new ArrayList<>();
        List<Long> sequence = new ArrayList<>();
        for (int i = 0; i < segments.size(); i++) {
            if (segments.get(i).kind() != Kind.SEQUENCE) {
                joined.add(segments.get(i));
                continue;
            }
            sequence.addAll(segments.get(i).asns());
            if (i + 1 == segments.size() || segments.get(i + 1).kind() != Kind.SEQUENCE) {
                Lists.partition(sequence, MAX_PER_SEGMENT)
                        .forEach(some -> joined.add(new Segment(Kind.SEQUENCE, some)));
                sequence = new ArrayList<>();
            }
        }
        return joined;
    }

    private static AsPath of(List<Segment> parts) {
        List<Segment> segments = parts.size() > 1 ? canonical(parts) : parts;
        int count = 0;
        int length = 0;
        for (Segment segment : segments) {
            length += segment.length();
            count += segment.asns().size();
        }
        checkArgument(count <= MAX_ASNS, "an AS path is over the limit of %s numbers", MAX_ASNS);
        ByteBuffer out = ByteBuffer.allocate(2 * segments.size() + Integer.BYTES * count);
        for (Segment segment : segments) {
            out.put((byte) segment.kind().code).put((byte) segment.asns().size());
            segment.asns().forEach(asn -> out.putInt(asn.intValue()));
        }
        return new AsPath(out.array(), length);
    }
}
