package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.UserList;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/** Fills and changes a list of users from files. */
final class UserFiles {
    private UserFiles() {}

    /**
     * Starts a list with the users of a file.
     *
     * @param valueBytes the room for a value, which is at least that of the file's longest
     */
    static UserList create(Launch launch, BookReader reader, Path file, ContactForm form, int valueBytes)
            throws IOException {
        int longest = Math.max(valueBytes, AddressBook.longestValue(file));
        checkArgument(
                longest <= UserList.MAX_VALUE_BYTES,
                "%s: a value may have at most %s bytes",
                file,
                UserList.MAX_VALUE_BYTES);
        UserList users = new UserList(launch.options().kernel(), form, longest);
        long repeated = add(launch, reader, file, users);
        checkArgument(users.size() > 0, "%s: has no phone number or e-mail address", file);
        if (repeated > 0) {
            launch.notice(String.format(
                    Locale.ROOT,
                    "%s: %s an earlier one%s.",
                    file,
                    Counted.of(repeated, "entry repeats", "entries repeat"),
                    longest > 0 ? "; the last value stands" : ""));
        }
        return users;
    }

    /** Returns how many were users already. */
    static long add(Launch launch, BookReader reader, Path file, UserList users) throws IOException {
        LongAdder known = new LongAdder();
        reader.read(
                file,
                launch,
                contacts -> known.add(users.add(
                        contacts.stream().map(BookReader.Contact::normal).toList(),
                        contacts.stream()
                                .map(contact -> value(file, contact.entry(), users.valueBytes()))
                                .toList())));
        return known.sum();
    }

    /** Returns how many were users. */
    static long remove(Launch launch, BookReader reader, Path file, UserList users) throws IOException {
        LongAdder removed = new LongAdder();
        reader.read(
                file,
                launch,
                contacts -> removed.add(users.remove(
                        contacts.stream().map(BookReader.Contact::normal).toList())));
        return removed.sum();
    }

    static Report write(UserList users, Path directory, long skipped) throws IOException {
        List<String> files = users.write(directory).stream().map(Path::toString).toList();
        return Report.of(
                ImmutableMap.of("users", users.size(), "skipped", skipped, "files", files),
                List.of(String.format(
                        Locale.ROOT,
                        "%s. Give each server only its own file: %s",
                        Counted.of(users.size(), "user"),
                        String.join(" ", files))));
    }

    private static byte[] value(Path file, AddressBook.Entry entry, int room) {
        byte[] value = entry.value().getBytes(StandardCharsets.UTF_8);
        checkArgument(
                value.length <= room,
                "%s:%s: the value is longer than the %s bytes of this database; build it with --value-bytes",
                file,
                entry.line(),
                room);
        return value;
    }
}
