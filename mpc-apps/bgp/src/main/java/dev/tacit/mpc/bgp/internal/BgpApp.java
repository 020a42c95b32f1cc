package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.OutputFile;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.kernel.AesCtr;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Plays all ASes and both servers. The ASes hand over their shares in memory, and the servers talk over loopback. */
public final class BgpApp implements App {
    /** AS numbers that RFC 5398 keeps for documentation. */
    private static final String SAMPLE = """
            64496|64497|0
            64496|64498|-1
            64496|64499|-1
            64497|64499|-1
            64497|64500|-1
            64498|64499|0
            64498|64501|-1
            64499|64502|-1
            64500|64502|-1
            64500|64503|-1
            """;

    @Option(names = "--topology", paramLabel = "AS-REL", description = "CAIDA's AS relationships, serial 1 or 2.")
    private @Nullable Path file;

    @Option(
            names = "--algorithm",
            paramLabel = "relations|preferences",
            description = "What decides the routes. Default: relations.")
    private Algorithm algorithm = Algorithm.RELATIONS;

    @Option(
            names = "--remove-stubs",
            description =
                    "Let ASes without customers choose for themselves: quicker, and the servers learn which they are.")
    private boolean removeStubs;

    @Option(
            names = "--out",
            paramLabel = "CSV",
            description = "Write asn,next_hop, after a column dest if there are several.")
    private @Nullable Path out;

    @Mixin
    private final QuestionOptions asked = new QuestionOptions();

    @Mixin
    private final PolicyOptions policyFiles = new PolicyOptions();

    @Mixin
    private final RegionOptions region = new RegionOptions();

    @Override
    public String name() {
        return "bgp";
    }

    @Override
    public String summary() {
        return "Compute every AS's next hop without showing anyone its relations or policies.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app bgp --topology 20161101.as-rel.txt.bz2 --dest 15169 --out hops.csv",
                "run --app bgp --topology as-rel.txt --dest 3320 --fail 174-3356 --registry delegated-ripencc.txt --country DE");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(launch.seat().isEmpty(), "for one role per process, use bgp server, bgp share and bgp route");
        OutputFile.check(out, Iterables.concat(Collections.singleton(file), policyFiles.files(), region.files()));
        if (file == null && asked.destinations.isEmpty()) {
            launch.notice("No --topology given; using a built-in sample of eight ASes, with the destination AS64502.");
            asked.destinations.add("64502");
            return play(launch, asked.question(Question.DEFAULT_HOPS), LinkFile.parse("the sample", SAMPLE));
        }
        checkArgument(file != null, "--topology is missing");
        return play(launch, asked.question(Question.DEFAULT_HOPS), LinkFile.read(file));
    }

    private Report play(Launch launch, Question question, LinkFile links) throws IOException {
        Topology topology = links.topology(region.read());
        question.failedArcs(topology);
        Map<Long, Policy> policies = new LinkedHashMap<>();
        IntStream.range(0, topology.size())
                .forEach(node -> policies.put(
                        topology.asn(node), new Policy(topology.asn(node), topology.neighboursOf(node), links)));
        policyFiles.apply(algorithm, policies, links);
        List<Policy> ases = List.copyOf(policies.values());
        AesCtr random = AesCtr.random(launch.options().kernel());
        List<List<byte[]>> shares =
                ases.stream().map(policy -> policy.share(algorithm, random)).toList();
        BitSet stubs = new BitSet();
        IntStream.range(0, ases.size())
                .filter(node -> removeStubs && ases.get(node).isStub(algorithm))
                .forEach(stubs::set);
        Launch.Outcome<Computation.Answer> outcome;
        try (Progress progress =
                new Progress("Destinations", 2L * question.destinations().size())) {
            outcome = launch.play(
                    2,
                    session -> new Computation(
                                    topology,
                                    algorithm,
                                    node -> shares.get(node).get(session.me().index()),
                                    stubs,
                                    new BitSet())
                            .run(session, question, () -> progress.advance(1)));
        }
        List<Computation.Answer> answers = List.copyOf(outcome.byParty().values());
        answers.get(0).complaint().ifPresent(complaint -> {
            throw new IllegalArgumentException(complaint);
        });
        List<List<Object>> rows = new ArrayList<>();
        List<Long> destinations = List.copyOf(question.destinations());
        for (int i = 0; i < destinations.size(); i++) {
            for (int node = 0; node < ases.size(); node++) {
                OptionalLong hop = ases.get(node)
                        .nextHop(
                                algorithm,
                                destinations.get(i),
                                answers.get(0).of(topology, node, i),
                                answers.get(1).of(topology, node, i));
                rows.add(List.of(
                        destinations.get(i), topology.asn(node), hop.isPresent() ? (Object) hop.getAsLong() : ""));
            }
        }
        return report(topology, destinations.size(), stubs.cardinality(), rows, outcome.stats());
    }

    private Report report(Topology topology, int destinations, int stubs, List<List<Object>> rows, Stats stats)
            throws IOException {
        int first = destinations > 1 ? 0 : 1;
        if (out != null) {
            CsvFile.write(
                    out,
                    List.of("dest", "asn", "next_hop").subList(first, 3),
                    Lists.transform(rows, row -> row.subList(first, 3)));
        }
        long routes = rows.stream().filter(row -> row.get(2) instanceof Long).count();
        List<String> lines = new ArrayList<>(List.of(String.format(
                Locale.ROOT,
                "%,d ASes, %s, %s: %s, and %,d without one.",
                topology.size(),
                Counted.of(topology.arcs() / 2, "link"),
                Counted.of(destinations, "destination"),
                Counted.of(routes, "route"),
                rows.size() - routes)));
        if (out == null) {
            rows.stream()
                    .limit(20)
                    .forEach(row -> lines.add("  AS" + row.get(1) + " to AS" + row.get(0) + ": "
                            + (row.get(2) instanceof Long ? "via AS" + row.get(2) : "no route")));
            lines.add(rows.size() > 20 ? "  and so on; --out writes them all." : "");
        }
        return Report.of(
                ImmutableMap.of(
                        "ases",
                        topology.size(),
                        "links",
                        topology.arcs() / 2,
                        "stubsRemoved",
                        stubs,
                        "destinations",
                        destinations,
                        "routes",
                        routes,
                        "unreachable",
                        rows.size() - routes),
                lines,
                stats);
    }
}
