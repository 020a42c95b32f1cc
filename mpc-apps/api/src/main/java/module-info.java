import org.jspecify.annotations.NullMarked;

/** What an app, a command or a benchmark implements to join the command line. */
@NullMarked
@SuppressWarnings("module") // The modules that share the internal package are built after this one.
module dev.tacit.mpc.app {
    requires transitive dev.tacit.mpc;
    requires transitive info.picocli;
    requires com.google.common;
    requires me.tongfei.progressbar;
    requires org.apache.commons.compress;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;

    exports dev.tacit.mpc.app;
    exports dev.tacit.mpc.app.internal to
            dev.tacit.mpc.aby,
            dev.tacit.mpc.app.circuit,
            dev.tacit.mpc.app.fss,
            dev.tacit.mpc.app.onionpir,
            dev.tacit.mpc.app.pfe,
            dev.tacit.mpc.app.pir,
            dev.tacit.mpc.bench,
            dev.tacit.mpc.bgp,
            dev.tacit.mpc.contacts,
            dev.tacit.mpc.genome,
            dev.tacit.mpc.launcher,
            dev.tacit.mpc.marketplace,
            dev.tacit.mpc.proximity,
            dev.tacit.mpc.sixpack;

    opens dev.tacit.mpc.app to
            info.picocli;
    opens dev.tacit.mpc.app.internal to
            info.picocli;
}
