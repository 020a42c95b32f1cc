package dev.tacit.mpc.launcher.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.Verb;
import dev.tacit.mpc.app.internal.UsageErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Assembles the command line from the installed plugins, runs one command and prints its report or its error. */
public final class Main {
    static final String JAR = "java -jar mpc-cli.jar ";

    private static final Map<Class<?>, Function<String[], Object>> OWN = ImmutableMap.of(
            RunCommand.class,
                    args -> RunCommand.named(valuesOf("--app", args).stream().findFirst()),
            InitCommand.class, args -> new InitCommand(),
            KeygenCommand.class, args -> new KeygenCommand(),
            BenchCommand.class, args -> new BenchCommand(),
            InfoCommand.class, args -> new InfoCommand());

    private final PrintWriter out;
    private final PrintWriter err;
    private final GlobalOptions global = new GlobalOptions();

    Main(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    public static void main(String[] args) {
        System.setProperty("java.util.logging.SimpleFormatter.format", "%4$s: %5$s%n");
        System.exit(new Main(
                        new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                        new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .execute(args));
    }

    static boolean hasOwnCommand(String name) {
        return OWN.keySet().stream()
                .anyMatch(type -> PluginKind.described(type).name().equals(name));
    }

    int execute(String... args) {
        try {
            PluginJars.install(
                    valuesOf("--plugin-dir", args), warning -> err.println("warning: " + Failure.oneLine(warning)));
            CommandLine commands = commands(args);
            ParseResult parsed = commands.parseArgs(args);
            if (!CommandLine.printHelpIfRequested(parsed)) {
                List<CommandLine> path = parsed.asCommandLineList();
                run(path.get(path.size() - 1));
            }
            return 0;
        } catch (ParameterException e) {
            String command = e.getCommandLine().getCommandSpec().qualifiedName();
            err.println("error: " + UsageErrors.describe(e));
            err.println("Try '" + command
                    + valuesOf("--app", args).stream()
                            .map(app -> " --app " + app)
                            .findFirst()
                            .orElse("") + " --help'.");
            return Failure.BAD_INPUT;
        } catch (IOException | RuntimeException | ServiceConfigurationError | LinkageError | VirtualMachineError e) {
            Failure failure = Failure.of(e);
            err.println("error: " + failure.message());
            if (global.verbose) {
                e.printStackTrace(err);
            }
            return failure.status();
        } finally {
            out.flush();
            err.flush();
        }
    }

    private CommandLine commands(String[] args) {
        CommandLine commands = new CommandLine(global);
        List<String> words = List.of(args);
        OWN.forEach((type, command) -> add(commands, words, type, () -> command.apply(args)));
        ServiceLoader.load(Verb.class).stream()
                .sorted(Comparator.comparing(
                        verb -> PluginKind.described(verb.type()).name()))
                .forEachOrdered(verb -> add(commands, words, verb.type(), verb));
        return commands.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err);
    }

    /** A command that the line does not name gets only its line of help, which spares loading its classes. */
    private static void add(CommandLine commands, List<String> words, Class<?> type, Supplier<?> command) {
        Command described = PluginKind.described(type);
        if (words.contains(described.name())) {
            commands.addSubcommand(command.get());
        } else {
            CommandSpec listed = CommandSpec.create().name(described.name());
            listed.usageMessage().description(described.description());
            commands.addSubcommand(listed);
        }
    }

    private void run(CommandLine command) throws IOException {
        if (!(command.getCommand() instanceof Task task)) {
            throw new ParameterException(
                    command,
                    "name a command: "
                            + String.join(", ", command.getSubcommands().keySet()));
        }
        Options options = global.options();
        if (options.insecurePlaintext()) {
            err.println("warning: TLS is off, so anyone on the path can read the parties' secrets");
        }
        Report report = task.run(new Launch(options, Optional.empty(), err::println));
        Optional<String> app = task instanceof RunCommand run ? Optional.of(run.appName()) : Optional.empty();
        out.println(global.json ? Reports.json(app, report, options) : Reports.text(report, options));
    }

    /** Reads an option that decides which other options there are, before picocli can. */
    private static List<String> valuesOf(String option, String[] args) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < args.length; i++) {
            if (args[i].equals(option) && i + 1 < args.length && !args[i + 1].startsWith("-")) {
                values.add(args[i + 1]);
            } else if (args[i].startsWith(option + "=")) {
                values.add(args[i].substring(option.length() + 1));
            }
        }
        return values;
    }
}
