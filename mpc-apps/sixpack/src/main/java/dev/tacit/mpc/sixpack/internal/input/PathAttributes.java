package dev.tacit.mpc.sixpack.internal.input;

import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;

import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Attribute;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The path attributes of an UPDATE or of a table entry (RFC 4271, 4.3). */
final class PathAttributes {
    private static final int AS_TRANS = 23456;

    private final Map<Integer, Attribute> values = new HashMap<>();
    private final boolean fourByteAsns;

    PathAttributes(ByteBuffer in, boolean fourByteAsns) {
        this.fourByteAsns = fourByteAsns;
        while (in.hasRemaining()) {
            Attribute attribute = Attribute.read(in);
            // Of a repeated attribute the first counts (RFC 7606, 3).
            values.putIfAbsent(attribute.type(), attribute);
        }
    }

    Optional<ByteBuffer> value(int type) {
        return Optional.ofNullable(values.get(type)).map(attribute -> ByteBuffer.wrap(attribute.value()));
    }

    AsPath path() {
        AsPath path = value(Attribute.AS_PATH)
                .map(in -> AsPath.read(in, fourByteAsns))
                .orElse(AsPath.EMPTY);
        if (fourByteAsns || isAggregatedByOldSpeaker()) {
            return path;
        }
        return value(Attribute.AS4_PATH)
                .map(in -> path.mergedWith(AsPath.read(in, true)))
                .orElse(path);
    }

    List<Community> communities() {
        return Stream.of(Attribute.COMMUNITIES, Attribute.LARGE_COMMUNITIES)
                .map(values::get)
                .filter(Objects::nonNull)
                .flatMap(attribute -> attribute.communities().stream())
                .toList();
    }

    /** Then AS4_PATH is out of date (RFC 6793, 4.2.3). */
    private boolean isAggregatedByOldSpeaker() {
        return values.containsKey(Attribute.AS4_AGGREGATOR)
                && value(Attribute.AGGREGATOR).filter(in -> u16(in) != AS_TRANS).isPresent();
    }
}
