import org.jspecify.annotations.NullMarked;

/** Private information retrieval from several servers: RAID-PIR and point functions. */
@NullMarked
@SuppressWarnings("module") // The module that shares the internal package is built after this one.
module dev.tacit.mpc.pir {
    requires transitive dev.tacit.mpc;
    requires transitive dev.tacit.mpc.fss;
    requires com.google.common;

    exports dev.tacit.mpc.pir;
    exports dev.tacit.mpc.pir.internal to
            dev.tacit.mpc.psi;
}
