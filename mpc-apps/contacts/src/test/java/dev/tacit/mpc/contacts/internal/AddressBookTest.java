package dev.tacit.mpc.contacts.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class AddressBookTest {
    @TempDir
    Path directory;

    private final List<String> notices = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0171 3920012|+491713920012",
                "0049 (171) 392-0012|+491713920012",
                "+49 (0)171/3920012|+491713920012",
                "\u202a+49\u00a0171\u20113920012\u202c|+491713920012",
                "tel:+1-201-555-0123;ext=7|+12015550123",
                "\"+49 171 3920012\"|+491713920012",
                "Someone@Example.ORG|someone@example.org",
                "Some One <MAILTO:a+b@example.org>|a+b@example.org",
                "4.91714E+11|",
                "call 0171 3920012|",
                "12|",
                "a@b|",
                "a@example.org b@example.org|",
                "Friends|"
            })
    void spellingsGetOneForm(String typed, String normal) {
        assertThat(new Normalizer("de").of(typed)).isEqualTo(Optional.ofNullable(normal));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0171 3920012\na@example.org",
                "\ufeff\r\n 0171 3920012 \r\n\r\na@example.org\r\n",
                "0171 3920012\ra@example.org\r",
                "Name,Phone 1 - Type,Phone 1 - Value,E-mail 1 - Value\nA,Mobile,0171 3920012 ::: ,\n,,,\nB,,,a@example.org",
                "My contacts\n\nNAME;MOBILE PHONE;House number;E-mail Address;E-mail Display Name\n\"A; B\";0171 3920012;17;a@example.org;A",
                "contact\n0171 3920012\na@example.org",
                "BEGIN:VCARD\r\nVERSION:3.0\r\nFN:A\r\nitem1.TEL;TYPE=CELL:0171 39\r\n 20012\r\nNOTE:0171 3920013\r\nEND:VCARD\r\n\r\n"
                        + "begin:vcard\nversion:2.1\nemail;ENCODING=QUOTED-PRINTABLE:a=40exam=\nple.org\nend:vcard"
            })
    void everyKindOfFileGivesTheSameEntries(String text) throws IOException {
        List<String> entries = new ArrayList<>();
        AddressBook.read(Files.writeString(directory.resolve("book"), text), entry -> entries.add(entry.text()));
        assertThat(entries).containsExactly("0171 3920012", "a@example.org");
    }

    @Test
    void matchesKeepTheClientsSpellingAndOtherEntriesAreCounted() throws IOException {
        Path users = Files.writeString(
                directory.resolve("users"), "phone,email,value\n+491713920012,a@example.org,KEY-A\n,b@example.org,");
        Path book = Files.writeString(
                directory.resolve("book"),
                "Friends\n0171 3920012\n+49 171 392 00 12\nB@Example.org\n???\nc@example.org");
        assertThat(run("--server-set", users, "--client-set", book, "--region", "DE")
                        .result())
                .extracting(result -> Maps.filterKeys(result, key -> !key.equals("version")))
                .isEqualTo(Map.of(
                        "onlyNew",
                        false,
                        "matches",
                        List.of("0171 3920012", "+49 171 392 00 12", "B@Example.org"),
                        "values",
                        Map.of("0171 3920012", "KEY-A", "+49 171 392 00 12", "KEY-A"),
                        "skipped",
                        2L));
        assertThat(notices)
                .containsExactly(
                        book
                                + ": skipped 2 entries that are neither a phone number nor an e-mail address, first on line 1, 5.");
    }

    @Test
    void theSampleRunsAndWrongInputIsExplained() throws IOException {
        assertThat(run().result().get("matches")).isEqualTo(List.of("+44 (0)7700 900-777", "User4711@Example.org"));
        Path local = Files.writeString(directory.resolve("local"), "0171 3920012");
        assertThatThrownBy(() -> run("--server-set", local, "--client-set", local))
                .hasMessageContaining("has no phone number");
        assertThat(notices).anyMatch(notice -> notice.endsWith("Numbers without a + need --region."));
        assertThatThrownBy(() -> run("--region", "Germany")).hasMessageContaining("two letters");
        Path wide = Files.writeString(directory.resolve("wide"), "0171 3920012", StandardCharsets.UTF_16LE);
        assertThatThrownBy(() -> run("--server-set", wide, "--client-set", wide))
                .hasMessageContaining("save it as UTF-8");
        Path endless = Files.writeString(directory.resolve("endless"), "\n" + "1".repeat(5000));
        assertThatThrownBy(() -> run("--server-set", endless, "--client-set", endless))
                .hasMessageContaining("endless:2: is over the limit");
    }

    private Report run(Object... arguments) throws IOException {
        App app = new ContactsApp();
        new CommandLine(app).parseArgs(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return app.run(new Launch(Options.defaults(), Optional.empty(), notices::add));
    }
}
