import org.jspecify.annotations.NullMarked;

/** ABY's applications: biometric matching, modular exponentiation and set intersection. */
@NullMarked
module dev.tacit.mpc.aby {
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.arithmetic;
    requires dev.tacit.mpc.gmw;
    requires dev.tacit.mpc.psi;
    requires dev.tacit.mpc.yao;

    opens dev.tacit.mpc.aby.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.aby.internal.BiometricApp,
            dev.tacit.mpc.aby.internal.ModexpApp,
            dev.tacit.mpc.aby.internal.PsiApp;
}
