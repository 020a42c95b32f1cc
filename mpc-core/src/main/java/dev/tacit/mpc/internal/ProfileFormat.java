package dev.tacit.mpc.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A profile as lines of a name, an equals sign and a number. */
public final class ProfileFormat {
    public static final int MAX_BYTES = 1 << 16;
    private static final String VERSION = "tacit-profile";
    private static final String ROUND_TRIP = "round-trip-millis";
    private static final String BANDWIDTH = "megabits-per-second";
    private static final String SLOWDOWN = "slowdown.";
    private static final Pattern LINE = Pattern.compile("([\\w.-]+)\\s*[=:]\\s*(\\d+(?:\\.\\d+)?(?:e-?\\d+)?)");

    private ProfileFormat() {}

    public static byte[] encode(Profile profile) {
        StringBuilder text = new StringBuilder(VERSION + " = 1\n");
        text.append(ROUND_TRIP + " = " + profile.roundTripMillis() + "\n" + BANDWIDTH + " = "
                + profile.megabitsPerSecond() + "\n");
        profile.slowdowns().forEach((name, factor) -> text.append(SLOWDOWN + name + " = " + factor + "\n"));
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    public static Profile read(Path file) throws IOException {
        checkArgument(!Files.isDirectory(file), "%s: is a directory, not a file", file);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            checkArgument(bytes.length <= MAX_BYTES, "%s: is no text file of at most 64 KiB", file);
            return decode(bytes, file.toString());
        }
    }

    public static Profile decode(byte[] bytes, String where) {
        Map<String, Double> figures = new HashMap<>();
        List<String> lines = new String(bytes, StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = Ascii.toLowerCase(lines.get(i).replaceFirst("#.*", "").strip());
            Matcher pair = LINE.matcher(line);
            checkArgument(
                    line.isEmpty()
                            || pair.matches() && figures.put(pair.group(1), Double.valueOf(pair.group(2))) == null,
                    "%s:%s: expected a new name and a number in UTF-8, as in %s = 0.25",
                    where,
                    i + 1,
                    ROUND_TRIP);
        }
        checkArgument(
                Objects.equals(figures.remove(VERSION), 1.0),
                "%s: is no profile of version 1; make one with probe",
                where);
        Double roundTrip = figures.remove(ROUND_TRIP);
        Double bandwidth = figures.remove(BANDWIDTH);
        if (roundTrip == null || bandwidth == null) {
            throw new IllegalArgumentException(where + ": needs both " + ROUND_TRIP + " and " + BANDWIDTH);
        }
        Map<String, Double> slowdowns = new HashMap<>();
        figures.forEach((name, factor) -> {
            checkArgument(name.startsWith(SLOWDOWN), "%s: %s is no figure of a profile", where, name);
            String sharing = name.substring(SLOWDOWN.length());
            checkArgument(
                    Plugins.all(Sharing.class).stream()
                            .anyMatch(installed -> installed.name().equals(sharing)),
                    "%s: %s names no installed sharing",
                    where,
                    name);
            slowdowns.put(sharing, factor);
        });
        try {
            return new Profile(roundTrip, bandwidth, slowdowns);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(where + ": " + e.getMessage(), e);
        }
    }
}
