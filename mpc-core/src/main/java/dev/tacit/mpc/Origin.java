package dev.tacit.mpc;

/**
 * The line of source code that an operation comes from. It shows in reports, and has no effect on a run. Immutable.
 *
 * @param function empty outside any
 */
public record Origin(String file, String function, int line) {
    /** That of operations for which none was {@linkplain ProgramBuilder#at given}. */
    public static final Origin UNKNOWN = new Origin("", "", 0);
}
