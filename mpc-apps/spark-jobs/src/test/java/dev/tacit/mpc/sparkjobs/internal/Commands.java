package dev.tacit.mpc.sparkjobs.internal;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs the jobs that need no second party in this JVM. */
record Commands(int status, String out, String err) {
    static Commands run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commands()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Commands(status, out.toString(), err.toString());
    }
}
