import org.jspecify.annotations.NullMarked;

/** What an app implements, and the file handling that apps share. */
@NullMarked
module dev.tacit.mpc.app {
    requires transitive dev.tacit.mpc;
    requires transitive info.picocli;
    requires com.google.common;
    requires me.tongfei.progressbar;
    requires org.apache.commons.compress;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;

    exports dev.tacit.mpc.app;

    opens dev.tacit.mpc.app to
            info.picocli;
}
