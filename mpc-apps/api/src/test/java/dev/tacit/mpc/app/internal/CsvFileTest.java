package dev.tacit.mpc.app.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,unit_price\nbolt,2.5\nnut,7\n",
                "\ufeffName;Unit Price\r\nbolt;2,50\r\n;\r\nnut;7,0",
                "sep=;\n\"Prices\" of 2024, as sent\n\n\"UNIT-PRICE\";note;\"name\"\n2.5;\"a;\nb\";bolt\n\n7;;nut;;\n",
                " name \t unit price\t\r bolt\u00a0\t 2.5 \r nut\t+7E0\r",
                "name|unit_price\nbolt|2.5\nnut|7\n\n\n"
            })
    void everyWayOfSavingGivesTheSameRows(String text) throws IOException {
        assertThat(prices(Files.writeString(directory.resolve("p.csv"), text))).containsExactly("bolt 2.5", "nut 7");
    }

    @Test
    void compressionIsRecognisedWhateverTheName() throws IOException {
        Path file = directory.resolve("p.csv");
        for (boolean gzip : List.of(true, false)) {
            try (OutputStream out = gzip
                    ? new GZIPOutputStream(Files.newOutputStream(file))
                    : new BZip2CompressorOutputStream(Files.newOutputStream(file))) {
                out.write("name,unit_price\nbolt,1.234".getBytes(StandardCharsets.UTF_8));
            }
            assertThat(prices(file)).containsExactly("bolt 1.234");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "name,cost/bolt,1#p.csv: needs a header with the columns name,unit_price",
                "title/name;unit_price//bolt;1.234#p.csv:4: unit_price could have a thousands separator",
                "name,unit_price/bolt,2,5#p.csv:2: has more cells than the header",
                "name,unit_price,/bolt,19,99#p.csv:2: has more cells than the header",
                "name,unit_price/a,1/b,2/c,3#p.csv:4: is over the limit of 2 rows",
                "name,unit_price/bolt,$2#p.csv:2: unit_price must be a plain number",
                "name,unit_price/bolt,1/nut#p.csv:3: unit_price is empty",
                "name,unit_price/\"bolt,1#p.csv:2: a quote is not closed",
                "name,unit_price,Name/a,1,b#has two columns named name"
            })
    void whatIsWrongOrAmbiguousIsNamed(String lines, String message) throws IOException {
        Path file = Files.writeString(directory.resolve("p.csv"), lines.replace('/', '\n'));
        assertThatThrownBy(() -> prices(file)).hasMessageContaining(message);
    }

    @Test
    void anotherEncodingIsRefusedWithTheRemedy() throws IOException {
        Path file = Files.writeString(
                directory.resolve("p.csv"), "name,unit_price\n\u00e9crou,1", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> prices(file)).hasMessageEndingWith("p.csv: is not UTF-8 text; save it as UTF-8");
    }

    @Test
    void writtenTextCannotBecomeAFormula() throws IOException {
        Path file = directory.resolve("out.csv");
        CsvFile.write(file, List.of("a", "b"), List.of(List.of("=1+1", -3), List.of("@x", "y,z")));
        assertThat(file).hasContent("a,b\n'=1+1,-3\n'@x,\"y,z\"\n");
    }

    private static List<String> prices(Path file) throws IOException {
        return CsvFile.read(file, 2, "name", "unit_price").stream()
                .map(row -> row.text("name") + " " + row.decimal("unit_price"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            ignoreLeadingAndTrailingWhitespace = false,
            quoteCharacter = '`',
            value = {
                "=1+1~'=1+1",
                "+1~'+1",
                "-1~'-1",
                "@A1~'@A1",
                "\t=1~'\t'=1",
                "\uff1d1~'\uff1d1",
                "a;=1~a;'=1",
                "a\t-1~a\t'-1",
                "a=1~a=1"
            })
    void noTextBecomesAFormulaInAHeaderOrACellOfAnyType(String text, String written, @TempDir Path home)
            throws IOException {
        Path file = home.resolve("out.csv");
        CsvFile.write(file, List.of(text), List.of(List.of(new StringBuilder(text)), List.of(-1)));
        assertThat(Files.readString(file).replace("\"", "").lines()).containsExactly(written, written, "-1");
    }
}
