package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.onionpir.internal.Crypto;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** The dead drops. Whoever knows a drop's name may read it, and may write to it for a token. Threads may share it. */
record Drops(Database database, Clock clock, Tokens tokens) {
    static long day(Clock clock) {
        return Duration.ofMillis(clock.millis()).toDays();
    }

    void put(byte[] drop, byte[] token, byte[] letter) {
        checkArgument(
                drop.length == Crypto.KEY && letter.length == Wire.LETTER_BYTES,
                "a letter has exactly %s bytes",
                Wire.LETTER_BYTES);
        checkArgument(tokens.isValid(token), "the token is not valid");
        database.transaction(() -> {
            checkArgument(
                    database.number("SELECT count(*) FROM letters WHERE dead_drop = ?", (Object) drop)
                            < Wire.DROP_CAPACITY,
                    "the drop is full");
            checkArgument(
                    database.update("INSERT OR IGNORE INTO spent VALUES (?)", (Object)
                                    Arrays.copyOf(token, Tokens.NONCE_BYTES))
                            > 0,
                    "the token has been spent");
            database.update(
                    "INSERT INTO letters SELECT ?1, coalesce(max(position) + 1, 0), ?2, ?3 FROM letters WHERE dead_drop = ?1",
                    drop,
                    day(clock) + Wire.RETENTION.toDays(),
                    letter);
        });
    }

    /** Returns a page of letters, each after its position. */
    List<byte[]> get(byte[] drop, long from) {
        return database.query(
                row -> Bytes.concat(Longs.toByteArray(row.getLong(1)), row.getBytes(2)),
                "SELECT position, letter FROM letters WHERE dead_drop = ? AND position >= ? AND last_day >= ? ORDER BY position LIMIT ?",
                drop,
                from,
                day(clock),
                Wire.PAGE);
    }

    void deleteExpired() {
        database.update("DELETE FROM letters WHERE last_day < ?", day(clock));
    }
}
