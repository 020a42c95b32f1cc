import org.jspecify.annotations.NullMarked;

/** Private information retrieval from several servers: RAID-PIR and point functions. */
@NullMarked
@SuppressWarnings("module") // The modules that share the internal package are built after this one.
module dev.tacit.mpc.pir {
    requires transitive dev.tacit.mpc;
    requires transitive dev.tacit.mpc.fss;
    requires com.google.common;

    exports dev.tacit.mpc.pir;
    exports dev.tacit.mpc.pir.internal to
            dev.tacit.mpc.app.pir,
            dev.tacit.mpc.psi;
}
