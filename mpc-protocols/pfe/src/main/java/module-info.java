import org.jspecify.annotations.NullMarked;

/** Private function evaluation after Katz and Malka. */
@NullMarked
module dev.tacit.mpc.pfe {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires dev.tacit.mpc.ot;

    exports dev.tacit.mpc.pfe;
}
