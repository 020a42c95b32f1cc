package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * What the anonymous callers of a server may use. An IPv6 caller counts by the first 64 bits of its address. Immutable.
 *
 * @param connections how many may be connected; further ones are refused
 * @param connectionsPerAddress how many of those may come from one address
 * @param rate how many queries, contacts or the like one address may ask about in a second
 */
public record ServerLimits(int connections, int connectionsPerAddress, double rate) {
    /** Checks that all are positive. */
    public ServerLimits {
        checkArgument(connections > 0 && connectionsPerAddress > 0 && rate > 0, "a limit must be positive");
    }
}
