package dev.tacit.mpc.aby.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.internal.shared.Choices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Option;

/** Intersects two sets of lines by an {@link IntersectionMethod}. Only the first party learns the common items. */
public final class PsiApp implements App {
    /** The default comes first. */
    private final List<IntersectionMethod> methods = List.of(new KkrtIntersection(), new SortCompareShuffle());

    @Option(names = "--set", paramLabel = "FILE", description = "A set, an item a line: twice, or once with --network.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--method",
            paramLabel = "NAME",
            description = "kkrt (the default): oblivious PRFs; or circuit: sort, compare and shuffle.")
    private String methodName = methods.get(0).name();

    @Override
    public String name() {
        return "psi";
    }

    @Override
    public String summary() {
        return "Tell the first of two parties which items their secret sets have in common.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app psi --set ours.txt --set theirs.txt",
                "run --app psi --network network.yaml --party alice --set ours.txt");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        IntersectionMethod method = Choices.named(methods, IntersectionMethod::name, "method", methodName);
        Map<Integer, Set<String>> sets = sets(launch, method.maxItems());
        Launch.Outcome<List<String>> outcome = launch.withSetting("app", name())
                .withSetting("method", method.name())
                .play(
                        2,
                        session -> method.play(
                                session, requireNonNull(sets.get(session.me().index()))));
        List<String> answer = outcome.byParty().get(IntersectionMethod.RECEIVER.index());
        if (answer == null) {
            return Report.of(Map.of(), List.of("Done. Only the first party learns the intersection."), outcome.stats());
        }
        if (answer.isEmpty()) {
            launch.notice("The sets have no item in common.");
        }
        return Report.of(Map.of("intersection", answer), answer, outcome.stats());
    }

    private Map<Integer, Set<String>> sets(Launch launch, int maxItems) throws IOException {
        if (launch.seat().isPresent()) {
            checkArgument(files.size() == 1, "with --network, give --set once, for this party's own set");
            return Map.of(launch.seat().get().index(), SetFile.read(files.get(0), maxItems));
        }
        if (files.isEmpty()) {
            launch.notice("No --set given; using two built-in sample sets of trees.");
            return Map.of(
                    0,
                    ImmutableSet.of("ash", "birch", "elm", "oak", "yew"),
                    1,
                    ImmutableSet.of("fir", "oak", "pine", "birch"));
        }
        checkArgument(files.size() == 2, "give --set twice, once for each party, or once with --network");
        return Map.of(0, SetFile.read(files.get(0), maxItems), 1, SetFile.read(files.get(1), maxItems));
    }
}
