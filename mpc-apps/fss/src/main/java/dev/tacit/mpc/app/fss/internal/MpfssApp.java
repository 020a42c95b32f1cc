package dev.tacit.mpc.app.fss.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.app.internal.OutputFile;
import dev.tacit.mpc.fss.MultiPoint;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Shares a vector that is zero but at a few points, which only the first party knows. */
public final class MpfssApp implements App {
    static final Type VALUE = Type.uint(128);

    private static final Party OWNER = Party.of(0);
    private static final Pattern NUMBER = Pattern.compile("(?i)0x([0-9a-f]{1,64})|([0-9]{1,64})");

    @Option(names = "--domain", paramLabel = "N", description = "The length of the vector, up to 16,777,216.")
    private @Nullable Integer domain;

    @Option(
            names = "--point",
            paramLabel = "INDEX=VALUE",
            description =
                    "A point of the first party and its value of 128 bits; with --network, its XOR share of the value.")
    private List<String> points = new ArrayList<>();

    @Option(
            names = "--share",
            paramLabel = "VALUE",
            description =
                    "With --network, the second party's XOR share of a value: once for each point, in their order.")
    private List<String> shares = new ArrayList<>();

    @Option(
            names = "--values",
            paramLabel = "CSV",
            description = "In place of either option: the columns index and value, or only value for the second party.")
    private @Nullable Path file;

    @Option(
            names = "--method",
            paramLabel = "cuckoo|naive",
            description = "A point function per bucket (the default) or per point.")
    private MultiPoint.Method method = MultiPoint.Method.CUCKOO;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "With --network, where this party's share of the vector goes.")
    private @Nullable Path out;

    @Override
    public String name() {
        return "mpfss";
    }

    @Override
    public String summary() {
        return "Secret-share a long vector that is zero except at a few secret points.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app mpfss --domain 1000000 --point 17=0x2a --point 99999=7",
                "run --app mpfss --domain 1000 --network network.yaml --party bob --share 0x51 --out bob.shares");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        boolean alone = launch.seat().isPresent();
        OutputFile.check(out, Collections.singleton(file));
        if (file != null) {
            readValues(file, launch.plays(0));
        }
        if (!alone && domain == null && points.isEmpty()) {
            launch.notice("No points given; using a built-in sample of three among a million.");
            domain = 1_000_000;
            points = List.of("17=0x2a", "4096=0xc0ffee", "999999=1");
        }
        checkArgument(domain != null, "--domain is missing");
        checkArgument(alone == (out != null), "--out goes with --network, and says where this party's share is saved");
        checkArgument(alone || shares.isEmpty(), "--share goes with --network; here --point gives the whole value");
        launch.checkOwnInput(0, "--point", !points.isEmpty());
        if (alone) {
            launch.checkOwnInput(1, "--share", !shares.isEmpty());
        }
        int size = domain;
        MultiPoint.checkSizes(size, points.size() + shares.size(), VALUE);
        Map<Integer, BigInteger> given = parsePoints(size);
        int[] indices = Ints.toArray(given.keySet());
        Values values = Values.of(
                VALUE,
                Stream.concat(given.values().stream(), shares.stream().map(share -> value("--share", share)))
                        .toList());
        List<Shares> parts = alone
                ? Collections.nCopies(
                        2,
                        new Shares(Shares.Form.XOR, Party.of(launch.seat().get().index()), 2, values))
                : Shares.split(values, 2);
        Launch.Outcome<Shares> outcome = launch.withSetting("app", name()).play(2, session -> {
            MultiPoint sharing = new MultiPoint(session, OWNER, method, size, values.lanes(), VALUE);
            return session.me().equals(OWNER)
                    ? sharing.shareAt(indices, parts.get(0))
                    : sharing.shareAtPeers(parts.get(1));
        });
        if (out != null) {
            outcome.byParty().values().iterator().next().write(out);
            return Report.of(
                    Map.of("out", out.toString()), List.of("Saved this party's share in " + out), outcome.stats());
        }
        Map<String, String> found = new LinkedHashMap<>();
        differences(List.copyOf(outcome.byParty().values()))
                .forEach((index, value) -> found.put(index.toString(), "0x" + value.toString(16)));
        return Report.of(
                Map.of("points", found),
                found.entrySet().stream()
                        .map(point -> "The shares differ at " + point.getKey() + " by " + point.getValue())
                        .toList(),
                outcome.stats());
    }

    /** The points at which the shared vector is not zero. */
    static Map<Integer, BigInteger> differences(List<Shares> parts) {
        Values first = parts.get(0).values();
        Values second = parts.get(1).values();
        byte[] a = first.toBytes();
        byte[] b = second.toBytes();
        Map<Integer, BigInteger> found = new TreeMap<>();
        for (int lane = 0, at = 0; at < a.length; lane++, at += VALUE.bytes()) {
            if (!Arrays.equals(a, at, at + VALUE.bytes(), b, at, at + VALUE.bytes())) {
                found.put(lane, first.get(lane).xor(second.get(lane)));
            }
        }
        return found;
    }

    private void readValues(Path csv, boolean withIndices) throws IOException {
        checkArgument(points.isEmpty() && shares.isEmpty(), "--values takes the place of --point and --share");
        if (withIndices) {
            CsvFile.read(csv, MultiPoint.MAX_POINTS, "index", "value")
                    .forEach(row -> points.add(row.integer("index", 0, Integer.MAX_VALUE) + "=" + valueOf(row)));
        } else {
            CsvFile.read(csv, MultiPoint.MAX_POINTS, "value").forEach(row -> shares.add(valueOf(row)));
        }
    }

    private static String valueOf(CsvRow row) {
        if (!NUMBER.matcher(row.text("value")).matches()) {
            throw row.error("the value must be a whole decimal or 0x hexadecimal number");
        }
        return row.text("value");
    }

    private Map<Integer, BigInteger> parsePoints(int size) {
        Map<Integer, BigInteger> parsed = new LinkedHashMap<>();
        for (String point : points) {
            String which = "--point number " + (parsed.size() + 1);
            List<String> halves = Splitter.on('=').splitToList(point);
            checkArgument(halves.size() == 2, "%s is not INDEX=VALUE", which);
            BigInteger index = value(which, halves.get(0));
            checkArgument(
                    index.compareTo(BigInteger.valueOf(size)) < 0,
                    "%s lies outside the domain, which ends at %s",
                    which,
                    size - 1);
            checkArgument(
                    parsed.put(index.intValue(), value(which, halves.get(1))) == null, "%s repeats an index", which);
        }
        return parsed;
    }

    private static BigInteger value(String which, String text) {
        Matcher number = NUMBER.matcher(text.strip());
        checkArgument(number.matches(), "%s needs decimal or 0x hexadecimal numbers", which);
        BigInteger value =
                number.group(1) != null ? new BigInteger(number.group(1), 16) : new BigInteger(number.group(2));
        checkArgument(VALUE.holds(value), "%s has more than 128 bits", which);
        return value;
    }
}
