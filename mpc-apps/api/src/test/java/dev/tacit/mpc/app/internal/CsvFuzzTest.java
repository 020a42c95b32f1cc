package dev.tacit.mpc.app.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** CSV in, and the same cells out again, none of them as a formula. */
class CsvFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return texts(
                "\ufeffOffers\r\n\r\nName;Price;x\r\n\"=a;\"\"b\";19,99;1\r\n;;\r\n@c;2.5e1;-3\r\n",
                "name,price\n+1,\"1,5\"\n");
    }

    @Override
    protected void read(byte[] input) throws IOException {
        Path file = file("input", input);
        List<CsvRow> rows = CsvFile.read(file, "name", "price");
        List<String> names =
                rows.stream().flatMap(row -> row.optional("name").stream()).toList();
        Path out = scratch().resolve("output");
        CsvFile.write(out, List.of("name", "row"), Lists.transform(names, name -> List.of(name, 1)));
        List<String> written = CsvFile.read(out, "name", "row").stream()
                .map(row -> row.text("name"))
                .toList();
        assertThat(written)
                .noneMatch(Pattern.compile("(^|[;\\t\\r\\n])[\\s\"]*[-=+@]").asPredicate());
        assertThat(Lists.transform(written, CsvFuzzTest::bare)).isEqualTo(Lists.transform(names, CsvFuzzTest::bare));
        rows.forEach(row -> row.decimal("price"));
    }

    private static String bare(String text) {
        return text.replace("'", "");
    }
}
