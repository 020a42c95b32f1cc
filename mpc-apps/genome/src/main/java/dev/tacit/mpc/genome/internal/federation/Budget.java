package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** How many queries a client may make in any period of a length. Each server keeps its own account. */
public record Budget(int queries, Duration period) {
    /** Checks the signs. */
    public Budget {
        checkArgument(queries >= 0 && period.toSeconds() > 0, "a budget cannot be negative, and needs a period");
    }

    int left(Path account) throws IOException {
        return Math.max(0, queries - recent(account).length);
    }

    /** Records a query for good, before any of it is computed. */
    void charge(Path account) throws IOException {
        Json.write(
                account, Longs.concat(recent(account), new long[] {Instant.now().getEpochSecond()}));
    }

    private long[] recent(Path account) throws IOException {
        long since = Instant.now().minus(period).getEpochSecond();
        return Files.exists(account)
                ? Arrays.stream(Json.read(account, long[].class))
                        .filter(time -> time > since)
                        .toArray()
                : new long[0];
    }
}
