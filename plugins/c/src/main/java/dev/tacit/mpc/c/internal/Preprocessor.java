package dev.tacit.mpc.c.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the system's C preprocessor with our own standard headers, so that every party gets the same program. */
final class Preprocessor {
    private static final int MAX_MEBIBYTES = 16;
    private static final int MAX_SECONDS = 30;
    private static final String DEFINE = "define.";
    private static final List<String> HEADERS = List.of(
            "assert",
            "float",
            "inttypes",
            "limits",
            "math",
            "stdbool",
            "stddef",
            "stdint",
            "stdio",
            "stdlib",
            "string",
            "time");
    /** What gcc says of the data on x86-64. An undefined name would count as 0 in an {@code #if}. */
    private static final List<String> PLATFORM = List.of(
            "__ORDER_LITTLE_ENDIAN__=1234",
            "__ORDER_BIG_ENDIAN__=4321",
            "__ORDER_PDP_ENDIAN__=3412",
            "__BYTE_ORDER__=1234",
            "__LP64__",
            "_LP64",
            "__CHAR_BIT__=8",
            "__SIZEOF_SHORT__=2",
            "__SIZEOF_INT__=4",
            "__SIZEOF_LONG__=8",
            "__SIZEOF_LONG_LONG__=8",
            "__SIZEOF_POINTER__=8",
            "__SIZEOF_SIZE_T__=8",
            "__SIZEOF_FLOAT__=4",
            "__SIZEOF_DOUBLE__=8");

    private static final Pattern ERROR = Pattern.compile("(?m)^(.*?):(\\d+(?::\\d+)?): (?:fatal )?error: (.*)$");

    private Preprocessor() {}

    static Source run(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        byte[] text = contents.readNBytes((MAX_MEBIBYTES << 20) + 1);
        checkArgument(text.length <= MAX_MEBIBYTES << 20, "%s: is over the limit of %s MiB", file, MAX_MEBIBYTES);
        checkArgument(!Bytes.contains(text, (byte) 0), "%s: is not UTF-8 text; save it as UTF-8", file);
        Path scratch = Files.createTempDirectory("tacit-c");
        try {
            Path log = scratch.resolve("log");
            ProcessBuilder command = new ProcessBuilder(arguments(settings, writeHeaders(scratch)))
                    .redirectInput(Files.write(scratch.resolve("source"), text).toFile())
                    .redirectError(log.toFile());
            // Local headers are found beside the file.
            Optional.ofNullable(file.toAbsolutePath().getParent())
                    .filter(Files::isDirectory)
                    .ifPresent(directory -> command.directory(directory.toFile()));
            command.environment().keySet().removeAll(List.of("CPATH", "C_INCLUDE_PATH"));
            command.environment().put("LC_ALL", "C");
            command.environment().put("SOURCE_DATE_EPOCH", "0");
            return new Source(file, text, output(command, file, log));
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static List<String> arguments(Map<String, String> settings, Path headers) {
        List<String> arguments = Lists.newArrayList(
                settings.getOrDefault("cpp", "cpp"),
                "-std=gnu11",
                "-undef",
                "-nostdinc",
                "-w",
                "-I" + headers,
                "-D__TACIT__",
                "-D__attribute__(x)=");
        PLATFORM.forEach(macro -> arguments.add("-D" + macro));
        new TreeMap<>(settings).forEach((key, value) -> {
            if (key.startsWith(DEFINE)) {
                String name = key.substring(DEFINE.length());
                checkArgument(name.matches("[A-Za-z_]\\w*"), "%s is no name for a macro", name);
                arguments.add("-D" + name + "=" + value);
            }
        });
        arguments.add("-");
        return arguments;
    }

    private static Path writeHeaders(Path scratch) throws IOException {
        Path directory = Files.createDirectory(scratch.resolve("include"));
        try (InputStream standard = requireNonNull(Preprocessor.class.getResourceAsStream("standard.h"))) {
            Files.copy(standard, directory.resolve("tacit-standard.h"));
        }
        for (String name : HEADERS) {
            Files.writeString(
                    directory.resolve(name + ".h"), "#define __" + name + "_h\n#include <tacit-standard.h>\n");
        }
        return directory;
    }

    private static String output(ProcessBuilder command, Path file, Path log) throws IOException {
        Process process;
        try {
            process = command.start();
        } catch (IOException e) {
            throw new IOException(
                    "C needs a preprocessor, and " + command.command().get(0)
                            + " could not be started. Install one (apt install cpp), or name it with --cpp",
                    e);
        }
        Runnable stop = () -> {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        };
        CompletableFuture<Void> deadline =
                CompletableFuture.runAsync(stop, CompletableFuture.delayedExecutor(MAX_SECONDS, TimeUnit.SECONDS));
        try (InputStream out = process.getInputStream()) {
            byte[] expanded = out.readNBytes((MAX_MEBIBYTES << 20) + 1);
            checkArgument(expanded.length <= MAX_MEBIBYTES << 20, "%s: expands to over %s MiB", file, MAX_MEBIBYTES);
            if (process.onExit().join().exitValue() != 0) {
                Matcher error = ERROR.matcher(new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
                throw new IllegalArgumentException(
                        error.find()
                                ? Source.resolve(file, error.group(1)) + ":" + error.group(2) + ": " + error.group(3)
                                : file + ": the preprocessor failed, or did not finish in " + MAX_SECONDS + " seconds");
            }
            return new String(expanded, StandardCharsets.ISO_8859_1);
        } finally {
            deadline.cancel(false);
            stop.run();
        }
    }
}
