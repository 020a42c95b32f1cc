package dev.tacit.mpc.aby.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Set;

/** A set as a text file with an item a line. Blanks around an item, empty lines and repeats do not count. */
final class SetFile {
    private static final int MAX_MEBIBYTES = 64;
    private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff"));

    private SetFile() {}

    /** Returns the items in the file's order, in Unicode's composed form. */
    static Set<String> read(Path file, int maxItems) throws IOException {
        String text = InputFile.readText(file, MAX_MEBIBYTES);
        checkArgument(text.indexOf(0) < 0, "%s: is not UTF-8 text; save it as UTF-8", file);
        Set<String> items = text.lines()
                .map(line -> Normalizer.normalize(BLANK.trimFrom(line), Normalizer.Form.NFC))
                .filter(item -> !item.isEmpty())
                .distinct()
                .limit(maxItems + 1L)
                .collect(ImmutableSet.toImmutableSet());
        checkArgument(items.size() <= maxItems, "%s: is over this method's limit of %s items", file, maxItems);
        return items;
    }
}
