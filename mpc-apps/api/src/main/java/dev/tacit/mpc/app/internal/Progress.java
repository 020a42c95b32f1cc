package dev.tacit.mpc.app.internal;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, drawn only on a terminal. Threads may share it. */
public final class Progress implements AutoCloseable {
    private final @Nullable ProgressBar bar;

    /** Starts a bar; a negative total means that it is not known. */
    public Progress(String task, long total) {
        this.bar = onTerminal()
                ? new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(200)
                        .clearDisplayOnFinish()
                        .build()
                : null;
    }

    /** Records work done. */
    public void advance(long steps) {
        if (bar != null) {
            bar.stepBy(steps);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }

    @SuppressWarnings("SystemConsoleNull") // JDK 17 and 25 both have no console when a stream is redirected.
    private static boolean onTerminal() {
        return System.console() != null;
    }
}
