package dev.tacit.mpc.marketplace.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.internal.shared.Choices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a {@link Selection} on CSV files. Every provider is a party, and the customer is the last party. */
public final class MarketplaceApp implements App {
    @Option(
            names = "--problem",
            paramLabel = "NAME",
            description = {
                "p2p (the default); cheapest or best-quality; or the social close-matches, closest-match or best-match."
            })
    private String problemName = Problem.P2P.label();

    @Option(
            names = "--provider",
            paramLabel = "CSV",
            description = {
                "A provider's offers; repeat it for each. The columns are resource,bandwidth for p2p,"
                        + " resource,quality,price for the next two, and resource,x,y,interests for the social problems."
            })
    private List<Path> providers = new ArrayList<>();

    @Mixin
    private final P2pOptions p2p = new P2pOptions();

    @Mixin
    private final CloudOptions cloud = new CloudOptions();

    @Mixin
    private final SocialOptions social = new SocialOptions();

    @Override
    public String name() {
        return "marketplace";
    }

    @Override
    public String summary() {
        return "Find a customer the best of many providers' secret offers.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app marketplace --provider a.csv --provider b.csv --customer wanted.csv",
                "run --app marketplace --problem cheapest --provider a.csv --provider b.csv --min-quality 4 --budget 19.99",
                "run --app marketplace --problem cheapest --network network.yaml --party north --provider a.csv");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        Problem problem = Choices.named(List.of(Problem.values()), Problem::label, "problem", problemName);
        MarketOptions options = optionsOf(problem);
        if (providers.isEmpty() && !options.hasRequest() && launch.seat().isEmpty()) {
            launch.notice("No --provider given; using a built-in sample.");
            MarketOptions.Scenario sample = options.sample(problem);
            return play(launch, problem, sample, sample.offers().size());
        }
        int customer =
                launch.seat().map(seat -> seat.network().peers().size() - 1).orElse(providers.size());
        checkArgument(
                customer >= 1 && customer < Party.MAX_PARTIES,
                "give --provider once for each of 1 to %s providers",
                Party.MAX_PARTIES - 1);
        Market market = options.market(problem);
        Map<Integer, List<Offer>> offers = offers(launch, market, customer);
        launch.checkOwnInput(customer, options.requestOptions(), options.hasRequest());
        Optional<Request> request =
                launch.plays(customer) ? Optional.of(options.request(problem, launch::notice)) : Optional.empty();
        return play(
                launch.withSetting("terms", options.terms()),
                problem,
                new MarketOptions.Scenario(market, offers, request),
                customer);
    }

    private MarketOptions optionsOf(Problem problem) {
        MarketOptions chosen = switch (problem) {
            case P2P -> p2p;
            case CHEAPEST, BEST_QUALITY -> cloud;
            case CLOSE_MATCHES, CLOSEST_MATCH, BEST_MATCH -> social;
        };
        for (MarketOptions other : List.of(p2p, cloud, social)) {
            checkArgument(
                    other.equals(chosen) || !other.hasRequest(),
                    "%s does not go with --problem %s",
                    other.requestOptions(),
                    problem.label());
        }
        return chosen;
    }

    private Map<Integer, List<Offer>> offers(Launch launch, Market market, int customer) throws IOException {
        int[] own = IntStream.range(0, customer).filter(launch::plays).toArray();
        checkArgument(
                own.length == providers.size(),
                "the last party in the network file is the customer, and each of the others gives --provider once");
        ResourceFiles files = new ResourceFiles();
        Map<Integer, List<Offer>> offers = new HashMap<>();
        for (int i = 0; i < own.length; i++) {
            List<Offer> read = files.offers(providers.get(i), market);
            if (Offer.lookSorted(read)) {
                launch.notice(
                        "warning: " + providers.get(i)
                                + " looks sorted by a secret column, and everybody learns the order of its names; sort it by name");
            }
            offers.put(own[i], read);
        }
        return offers;
    }

    private Report play(Launch launch, Problem problem, MarketOptions.Scenario scenario, int customer) {
        Function<Session, Selection.Answer> role = session -> session.me().index() == customer
                ? Selection.choose(
                        session, scenario.market(), scenario.request().orElseThrow())
                : Selection.provide(
                        session,
                        scenario.market(),
                        requireNonNull(scenario.offers().get(session.me().index())));
        Launch.Outcome<Selection.Answer> outcome = launch.withSetting("app", name())
                .withSetting("problem", problem.label())
                .play(customer + 1, role, Selection.Answer::stats);
        Selection.Answer answer = outcome.byParty().get(customer);
        if (answer == null) {
            return Report.of(Map.of(), List.of("Done. Only the customer learns the answer."), outcome.stats());
        }
        List<String> chosen = answer.resources();
        return Report.of(
                problem == Problem.CLOSE_MATCHES
                        ? Map.of("resources", chosen)
                        : Collections.singletonMap("resource", chosen.isEmpty() ? null : chosen.get(0)),
                chosen.isEmpty()
                        ? List.of("Nothing fits.")
                        : chosen.stream().map(name -> "Resource: " + name).toList(),
                outcome.stats());
    }
}
