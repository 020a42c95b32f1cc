package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.sixpack.internal.bgp.Asn;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import picocli.CommandLine.Option;

/** The choices that make an exchange, as a picocli mixin. */
final class ExchangeOptions {
    @Option(
            names = "--mode",
            paramLabel = "MODE",
            converter = SixpackApp.ModeName.class,
            description =
                    "select-best (the default) gives each member its best route to a prefix; export-all every route that it may have.")
    private Mode mode = Mode.SELECT_BEST;

    @Option(
            names = "--rs-asn",
            paramLabel = "N",
            description = "The route server's AS, which communities address. Default: 64496.")
    private long routeServerAsn = 64496;

    Mode mode() {
        return mode;
    }

    long routeServerAsn() {
        checkArgument(routeServerAsn >= 1 && routeServerAsn <= Asn.MAX, "--rs-asn must be from 1 to %s", Asn.MAX);
        return routeServerAsn;
    }
}
