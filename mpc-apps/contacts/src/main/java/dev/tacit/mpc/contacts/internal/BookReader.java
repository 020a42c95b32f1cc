package dev.tacit.mpc.contacts.internal;

import com.google.common.base.Joiner;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Reads address books and lists of users into normal forms, and reports the entries that have none. A picocli mixin. */
final class BookReader {
    private static final int AT_ONCE = 1 << 14;
    private static final int LINES_SHOWN = 5;

    @Option(
            names = "--region",
            paramLabel = "CC",
            description = "The country of phone numbers that have no +, such as DE.")
    private @Nullable String region;

    private long skipped;

    /** An entry and its normal form. */
    record Contact(String normal, AddressBook.Entry entry) {}

    /** The entries of all files so far that were neither a number nor an address. */
    long skipped() {
        return skipped;
    }

    /** Hands on the contacts in their order, some thousands at a time. */
    void read(Path file, Launch launch, Consumer<List<Contact>> sink) throws IOException {
        Normalizer normalizer = new Normalizer(region);
        long skippedBefore = skipped;
        List<AddressBook.Entry> batch = new ArrayList<>();
        Set<Long> lines = new LinkedHashSet<>();
        try (Progress progress = new Progress("Reading", -1)) {
            Runnable flush = () -> {
                sink.accept(normalize(normalizer, batch, lines));
                progress.advance(batch.size());
                batch.clear();
            };
            AddressBook.read(file, entry -> {
                batch.add(entry);
                if (batch.size() == AT_ONCE) {
                    flush.run();
                }
            });
            flush.run();
        }
        if (skipped > skippedBefore) {
            launch.notice(String.format(
                    Locale.ROOT,
                    "%s: skipped %s neither a phone number nor an e-mail address, first on line %s.%s",
                    file,
                    Counted.of(skipped - skippedBefore, "entry that is", "entries that are"),
                    Joiner.on(", ").join(lines),
                    normalizer.hasRegion() ? "" : " Numbers without a + need --region."));
        }
    }

    private List<Contact> normalize(Normalizer normalizer, List<AddressBook.Entry> entries, Set<Long> skippedLines) {
        List<Optional<String>> forms = entries.parallelStream()
                .map(entry -> normalizer.of(entry.text()))
                .toList();
        List<Contact> contacts = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            if (forms.get(i).isPresent()) {
                contacts.add(new Contact(forms.get(i).get(), entries.get(i)));
            } else {
                skipped++;
                if (skippedLines.size() < LINES_SHOWN) {
                    skippedLines.add(entries.get(i).line());
                }
            }
        }
        return contacts;
    }
}
