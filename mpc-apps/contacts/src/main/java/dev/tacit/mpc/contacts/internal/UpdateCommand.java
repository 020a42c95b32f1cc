package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.psi.UserList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes the next version of the servers' files. */
@Command(
        name = "update",
        description = "Remove and add users, and write the next version into a new directory.",
        footer = "%nExample:%n  java -jar mpc-cli.jar contacts update v1 --remove left.txt --add joined.txt --out v2")
final class UpdateCommand implements Task {
    @Parameters(paramLabel = "DIR", description = "The last version.")
    private Path last;

    @Option(names = "--remove", paramLabel = "FILE", description = "Users to remove.")
    private List<Path> leaving = new ArrayList<>();

    @Option(names = "--add", paramLabel = "FILE", description = "Users to add after that, or to give new values.")
    private List<Path> joining = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where the files go.")
    private Path directory;

    @Mixin
    private final BookReader reader = new BookReader();

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(!leaving.isEmpty() || !joining.isEmpty(), "give --add or --remove");
        UserList.checkUnused(directory);
        UserList users = UserList.read(launch.options().kernel(), last);
        for (Path file : leaving) {
            launch.notice(
                    file + ": removed " + Counted.of(UserFiles.remove(launch, reader, file, users), "user") + ".");
        }
        for (Path file : joining) {
            int before = users.size();
            long known = UserFiles.add(launch, reader, file, users);
            launch.notice(file + ": added " + Counted.of(users.size() - before, "user") + "; "
                    + Counted.of(known, "was", "were") + " there already.");
        }
        return UserFiles.write(users, directory, reader.skipped());
    }
}
