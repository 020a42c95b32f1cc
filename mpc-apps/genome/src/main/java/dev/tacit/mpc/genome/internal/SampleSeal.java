package dev.tacit.mpc.genome.internal;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.Identity;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** Ties an upload to its samples' names and their order, in a way that only the provider can check. */
final class SampleSeal {
    private static final int DIGITS = 16;

    private SampleSeal() {}

    /** Keeps the first half of a salt, and replaces the second by a keyed digest of that and the names. */
    static String on(String salt, Collection<String> samples, Identity provider) {
        String kept = salt.substring(0, DIGITS);
        return kept
                + Hashing.hmacSha256(provider.privateKey().getEncoded())
                        .hashString("genome samples " + kept + String.join("\t", samples), StandardCharsets.UTF_8)
                        .toString()
                        .substring(0, DIGITS);
    }
}
