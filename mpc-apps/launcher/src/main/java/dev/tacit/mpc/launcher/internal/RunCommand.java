package dev.tacit.mpc.launcher.internal;

import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.internal.shared.Choices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.UsageMessageSpec;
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

    static CommandLine forApp(Optional<String> name) {
        List<App> apps = Installed.apps();
        Optional<App> app = name.map(wanted -> Choices.named(apps, App::name, "app", wanted));
        CommandLine command = new CommandLine(new RunCommand(app));
        UsageMessageSpec help = command.getCommandSpec().usageMessage();
        List<String> footer = new ArrayList<>();
        if (app.isPresent()) {
            command.addMixin("app", app.get());
            help.description(app.get().summary());
            footer.add("%nExamples:");
            app.get().examples().forEach(example -> footer.add("  " + Main.JAR + example));
        } else {
            footer.add("%nApps:");
            apps.forEach(each -> footer.add(String.format("  %-12s %s", each.name(), each.summary())));
            footer.add("%nExample:%n  " + Main.JAR + "run --app NAME --help");
        }
        help.footer(footer.toArray(String[]::new));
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
