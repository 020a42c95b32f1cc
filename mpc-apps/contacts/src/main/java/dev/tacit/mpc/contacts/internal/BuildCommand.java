package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.UserList;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes the servers' files for a list of users. */
@Command(
        name = "build",
        description = "Write each server's file for a list of users.",
        footer = "%nExample:%n  java -jar mpc-cli.jar contacts build users.txt --region DE --form oprf --out v1")
final class BuildCommand implements Task {
    static final String FORMS =
            "Two servers with all hashes (the default); three or four with shares; or two of which the second sees only OPRF outputs.";

    @Parameters(
            paramLabel = "FILE",
            description = "The users: lines, vCards, or CSV whose column 'value' goes to whoever finds the user.")
    private Path file;

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where the files go.")
    private Path directory;

    @Option(names = "--form", paramLabel = "two|three|four|oprf", description = FORMS)
    private ContactForm form = ContactForm.TWO;

    @Option(
            names = "--value-bytes",
            paramLabel = "N",
            description = "Leave room for later values this long, up to 255.")
    private int valueBytes;

    @Mixin
    private final BookReader reader = new BookReader();

    @Override
    public Report run(Launch launch) throws IOException {
        UserList.checkUnused(directory);
        checkArgument(
                valueBytes >= 0 && valueBytes <= UserList.MAX_VALUE_BYTES,
                "--value-bytes lies between 0 and %s",
                UserList.MAX_VALUE_BYTES);
        UserList users = UserFiles.create(launch, reader, file, form, valueBytes);
        return UserFiles.write(users, directory, reader.skipped());
    }
}
