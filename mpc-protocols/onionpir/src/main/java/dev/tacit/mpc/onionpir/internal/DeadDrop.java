package dev.tacit.mpc.onionpir.internal;

import com.google.common.primitives.Longs;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One of the drops that a key names. The name changes once a day, at a time that only the key's holders know.
 *
 * @param day counted from that time
 */
record DeadDrop(byte[] key, long day) {
    private static final Duration PERIOD = Duration.ofDays(1);
    /** How far clocks may differ without a delay. Up to a day, a retransmission still gets through. */
    private static final Duration SKEW = Duration.ofHours(3);

    static DeadDrop at(byte[] key, Instant time) {
        return new DeadDrop(
                key, Math.floorDiv(time.toEpochMilli() + Crypto.millisWithin(PERIOD, key, "roll"), PERIOD.toMillis()));
    }

    /** The first day that a writer may still be using. */
    static long firstOpen(byte[] key, Instant now) {
        return at(key, now.minus(SKEW)).day();
    }

    /** The drops from a day on that can hold letters. */
    static Stream<DeadDrop> since(byte[] key, long day, Instant now) {
        return LongStream.rangeClosed(
                        Math.max(day, firstOpen(key, now.minus(Wire.RETENTION))),
                        at(key, now.plus(SKEW)).day())
                .mapToObj(each -> new DeadDrop(key, each));
    }

    byte[] id() {
        return Crypto.derive(key, "drop", Longs.toByteArray(day));
    }
}
