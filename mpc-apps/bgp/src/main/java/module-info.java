import org.jspecify.annotations.NullMarked;

/** Private BGP route computation. */
@NullMarked
module dev.tacit.mpc.bgp {
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.gmw;

    opens dev.tacit.mpc.bgp.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.bgp.internal.BgpApp;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.bgp.internal.BgpCommand;
}
