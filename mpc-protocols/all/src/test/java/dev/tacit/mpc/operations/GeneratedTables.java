package dev.tacit.mpc.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The end of a page under docs/ that a test writes. */
final class GeneratedTables {
    private GeneratedTables() {}

    /** Checks that the page is current. With -Dtacit.regenerate it rewrites the page first. */
    static void check(String name, Class<?> test, String tables) throws IOException {
        Path page = Path.of(System.getProperty("tacit.root"), "docs", name);
        String text = Files.readString(page);
        String marker = "<!-- Generated from here on by " + test.getSimpleName() + ". -->\n";
        String current = text.substring(0, text.indexOf(marker) + marker.length()) + tables;
        if (Boolean.getBoolean("tacit.regenerate")) {
            Files.writeString(page, current);
        }
        assertThat(Files.readString(page))
                .as("run this test with -Dtacit.regenerate")
                .isEqualTo(current);
    }
}
