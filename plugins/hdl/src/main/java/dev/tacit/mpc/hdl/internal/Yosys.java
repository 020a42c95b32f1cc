package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs Yosys on one design. No text of the user's reaches a script or the command line: the design is copied under a
 * fixed name, and the top module and its parameters are given as an instance in a second Verilog file.
 */
final class Yosys {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final String WRAPPER = "tacit_wrapper";
    private static final Pattern ERROR = Pattern.compile("(?m)^(?:(.*):(\\d+)[-.\\d]*: )?ERROR: (.*)");

    private final String program;
    private final Path file;
    private final byte[] source;

    Yosys(String program, Path file, byte[] source) {
        this.program = program.contains(File.separator)
                ? Path.of(program).toAbsolutePath().toString()
                : program;
        this.file = file;
        this.source = source;
    }

    /** Returns every module as it is written, by name. */
    JsonNode modules() throws IOException {
        return run("", "proc -noopt", "");
    }

    /**
     * Returns a module flattened into one-bit gates and the cells that a selection keeps.
     *
     * @param top a name without white space
     * @param overrides Verilog such as {@code .W(8)}, which unlike Yosys's own option keeps a number signed
     */
    JsonNode synthesize(String top, List<String> overrides, String kept) throws IOException {
        String parameters = overrides.isEmpty() ? "" : "#(" + String.join(", ", overrides) + ")";
        JsonNode modules = run(
                " -defer",
                String.join(
                        "; ",
                        "hierarchy -check -top " + WRAPPER,
                        "delete " + WRAPPER,
                        "hierarchy -auto-top",
                        "setattr -mod -unset keep_hierarchy",
                        "setattr -unset keep_hierarchy",
                        "proc -noopt",
                        "flatten",
                        // With a buffer for each assignment, a second one to a wire is seen before it is optimized
                        // away.
                        "insbuf",
                        "check",
                        "opt -noff",
                        "memory -nordff",
                        "techmap " + kept + " %% %n",
                        "opt -fast -noff"),
                "module " + WRAPPER + "; \\" + top + " " + parameters + " top(); endmodule\n");
        for (JsonNode module : modules) {
            if (module.path("attributes").has("top")) {
                return module;
            }
        }
        throw new IllegalArgumentException(file + ": the module " + top + " is empty");
    }

    /** Returns the user's file and line for a cell's {@code src} attribute. */
    String where(JsonNode cell) {
        for (String place :
                Splitter.on('|').split(cell.path("attributes").path("src").asText())) {
            Matcher line = Pattern.compile("(.*):([1-9]\\d*)[-.\\d]*").matcher(place);
            if (line.matches() && !line.group(1).endsWith("techmap.v")) {
                return where(line.group(1), line.group(2));
            }
        }
        return file.toString();
    }

    private String where(@Nullable String path, @Nullable String line) {
        if (path == null || path.endsWith(WRAPPER + ".v") || "0".equals(line)) {
            return file.toString();
        }
        return (path.endsWith("tacit_design.v") ? file : file.resolveSibling(path)) + ":" + line;
    }

    private JsonNode run(String options, String script, String wrapper) throws IOException {
        Path scratch = Files.createTempDirectory("tacit-yosys");
        try {
            Path log = scratch.resolve("log");
            Path result = scratch.resolve("netlist.json");
            boolean system = file.toString().matches("(?is).*\\.sv(\\.gz|\\.bz2)?");
            ProcessBuilder command = new ProcessBuilder(
                            program,
                            "-q",
                            "-e",
                            "multiple conflicting drivers",
                            "-f",
                            // Without -nodpi, a design can call any function of the C library.
                            "verilog -nodpi" + (system ? " -sv" : "") + options,
                            "-p",
                            script,
                            "-b",
                            "json",
                            "-o",
                            result.toString(),
                            Files.write(scratch.resolve("tacit_design.v"), source)
                                    .toString(),
                            Files.writeString(scratch.resolve(WRAPPER + ".v"), wrapper)
                                    .toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            // What the design includes is found beside it.
            Optional.ofNullable(file.toAbsolutePath().getParent())
                    .filter(Files::isDirectory)
                    .ifPresent(directory -> command.directory(directory.toFile()));
            int status = await(command);
            if (status != 0) {
                throw explain(new String(Files.readAllBytes(log), StandardCharsets.UTF_8), status);
            }
            return new ObjectMapper().readTree(result.toFile()).path("modules");
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private int await(ProcessBuilder command) throws IOException {
        Process process;
        try {
            process = command.start();
        } catch (IOException e) {
            throw new IOException(
                    "Verilog needs Yosys, and " + program + " could not be started. Install it (apt install yosys, or"
                            + " brew install yosys), or run a circuit that compile --save wrote where Yosys is",
                    e);
        }
        try {
            process.getOutputStream().close();
            checkArgument(
                    process.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS),
                    "%s: Yosys did not finish in %s minutes; does a loop have no end?",
                    file,
                    TIME_LIMIT.toMinutes());
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while Yosys ran");
        } finally {
            process.destroyForcibly();
        }
    }

    private IllegalArgumentException explain(String log, int status) {
        Matcher error = ERROR.matcher(log);
        if (!error.find()) {
            return new IllegalArgumentException(file + ": Yosys ended with status " + status + " and no message");
        }
        String problem = error.group(3)
                .replaceAll("multiple conflicting drivers for .*?\\.\\\\(.*):", "$1 has more than one driver")
                .replaceAll(
                        "Latch inferred for signal `.*?\\.\\\\(.*?)' from .*",
                        "has a latch for $1; assign it on every path")
                .replaceAll("Can't find object for defparam `(.*)`!", "there is no parameter $1")
                .replaceAll(
                        "Module `\\\\(.*?)' referenced in .* is not part of the design\\.", "there is no module $1");
        return new IllegalArgumentException(where(error.group(1), error.group(2)) + ": " + problem);
    }
}
