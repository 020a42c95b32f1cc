package dev.tacit.mpc.launcher.internal;

import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.spi.Plugins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs an app, whose own options join those of this command. */
@Command(name = "run", description = "Run an app's whole job: every role in this process, or one role with --network.")
final class RunCommand implements Task {
    @SuppressWarnings("unused") // Main reads it before parsing.
    @Option(
            names = "--app",
            paramLabel = "NAME",
            required = true,
            order = -2,
            description = "The app. With --help, lists its options.")
    private String name;

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    private final Optional<App> app;

    private RunCommand(Optional<App> app) {
        this.app = app;
    }

    /** Returns the command with the options of the named app, or else with a list of the apps. */
    static CommandLine named(Optional<String> name) {
        if (name.isPresent()) {
            return forApp(Plugins.named(App.class, name.get()));
        }
        List<String> footer = new ArrayList<>(List.of("%nApps:"));
        PluginKind.APP.installed().forEach(app -> footer.add(String.format("  %-12s %s", app.name(), app.summary())));
        footer.add("%nExample:%n  " + Main.JAR + "run --app NAME --help");
        return withFooter(new CommandLine(new RunCommand(Optional.empty())), footer);
    }

    static CommandLine forApp(App app) {
        CommandLine command = new CommandLine(new RunCommand(Optional.of(app))).addMixin("app", app);
        command.getCommandSpec().usageMessage().description(app.summary());
        List<String> footer = new ArrayList<>(List.of("%nExamples:"));
        app.examples().forEach(example -> footer.add("  " + Main.JAR + example));
        return withFooter(command, footer);
    }

    private static CommandLine withFooter(CommandLine command, List<String> footer) {
        command.getCommandSpec().usageMessage().footer(footer.toArray(String[]::new));
        return command;
    }

    String appName() {
        return app.orElseThrow().name();
    }

    @Override
    public Report run(Launch launch) throws IOException {
        return app.orElseThrow().run(new Launch(launch.options(), seatOptions.seat(), launch::notice));
    }
}
