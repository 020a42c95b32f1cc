import org.jspecify.annotations.NullMarked;

/** Function secret sharing and what is built on it: cuckoo hashing, VOLE, silent OT and oblivious memory. */
@NullMarked
module dev.tacit.mpc.fss {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires dev.tacit.mpc.gmw;

    exports dev.tacit.mpc.fss;

    provides dev.tacit.mpc.spi.OtSource with
            dev.tacit.mpc.fss.internal.SilentSource;
}
