import org.jspecify.annotations.NullMarked;

/** Private contact discovery on the command line. */
@NullMarked
module dev.tacit.mpc.contacts {
    requires com.google.common;
    requires com.google.i18n.phonenumbers.libphonenumber;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.psi;
    requires vinnie;

    opens dev.tacit.mpc.contacts.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.contacts.internal.ContactsApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.contacts.internal.ContactsBenchmark;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.contacts.internal.ContactsCommand;
}
