package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.ContactServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Builds the servers' files, starts the servers on loopback and looks up an address book. */
public final class ContactsApp implements App {
    @Option(names = "--server-set", paramLabel = "FILE", description = "The service's users: lines, CSV or vCards.")
    private @Nullable Path usersFile;

    @Option(names = "--client-set", paramLabel = "FILE", description = "The client's address book, in the same forms.")
    private @Nullable Path bookFile;

    @Option(names = "--form", paramLabel = "two|three|four|oprf", description = BuildCommand.FORMS)
    private ContactForm form = ContactForm.TWO;

    @Mixin
    private final BookReader reader = new BookReader();

    @Override
    public String name() {
        return "contacts";
    }

    @Override
    public String summary() {
        return "Find which contacts of a secret address book are among a service's many users.";
    }

    @Override
    public List<String> examples() {
        return List.of("run --app contacts --server-set users.txt --client-set friends.vcf --region DE");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(
                launch.seat().isEmpty(),
                "for one role per process, use contacts build, contacts server and contacts lookup");
        try (ScratchDirectory scratch = ScratchDirectory.create()) {
            if (usersFile == null && bookFile == null) {
                launch.notice("No sets given; using a built-in sample of 10,000 users and four contacts.");
                // The United Kingdom keeps these numbers for fiction.
                usersFile = Files.write(
                        scratch.path().resolve("users"),
                        IntStream.range(0, 10_000)
                                .mapToObj(i -> i < 500 ? "+447700900" + (500 + i) : "user" + i + "@example.org")
                                .toList());
                bookFile = Files.write(
                        scratch.path().resolve("book"),
                        List.of(
                                "+44 7700 900123",
                                "+44 (0)7700 900-777",
                                "User4711@Example.org",
                                "nobody@example.org"));
            }
            checkArgument(usersFile != null && bookFile != null, "give both --server-set and --client-set");
            Book book = Book.read(launch, reader, bookFile);
            List<Path> files =
                    UserFiles.create(launch, reader, usersFile, form, 0).write(scratch.path());
            try (LocalServers servers = new LocalServers(files, ContactServer.DEFAULT_LIMITS, launch.options())) {
                return book.lookUp(servers.network(), launch.options(), null, servers::forwardedBytes);
            }
        }
    }
}
