package dev.tacit.mpc.marketplace.internal;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The paper's experiment (section 4.1): 5,000 peers spread over the providers, of which the customer wants half. */
public abstract class P2pBenchmark implements Benchmark.Scalable {
    private static final int RESOURCES = 5000;

    private final int parties;

    P2pBenchmark(int parties) {
        this.parties = parties;
    }

    @Override
    public String name() {
        return "marketplace" + parties;
    }

    @Override
    public String workload() {
        return "P2P source selection over " + RESOURCES + " resources of 16 bits, " + parties + " parties, gmw";
    }

    @Override
    public String unit() {
        return "selection";
    }

    @Override
    public Trial start(Options options, int scale) {
        int resources = scale * RESOURCES;
        Random random = new Random();
        List<Offer> all = IntStream.range(0, resources)
                .mapToObj(i -> Offer.of("peer" + i, random.nextInt(1 << P2pMarket.DEFAULT_BITS)))
                .toList();
        List<Offer> wanted =
                IntStream.range(0, resources / 2).mapToObj(i -> all.get(2 * i)).toList();
        Offer best = wanted.stream()
                .reduce((first, next) ->
                        next.values().get(0).compareTo(first.values().get(0)) > 0 ? next : first)
                .orElseThrow();
        int customer = parties - 1;
        List<List<Offer>> offers = Lists.partition(all, (resources + customer - 1) / customer);
        Selection selection = new Selection(
                new P2pMarket(P2pMarket.DEFAULT_BITS),
                new Catalog(offers.stream().map(P2pBenchmark::names).toList()));
        Request request = P2pMarket.wanting(names(wanted), unknown -> {});
        return new SessionTrial<>(
                parties,
                options,
                1,
                session -> session.me().index() == customer
                        ? selection.ask(session, request)
                        : selection.offer(session, offers.get(session.me().index())),
                answers -> answers.get(customer).resources().equals(List.of(best.resource())));
    }

    private static List<String> names(List<Offer> offers) {
        return offers.stream().map(Offer::resource).toList();
    }

    /** Two providers and the customer. */
    public static final class AmongThree extends P2pBenchmark {
        public AmongThree() {
            super(3);
        }
    }

    /** Four providers and the customer. */
    public static final class AmongFive extends P2pBenchmark {
        public AmongFive() {
            super(5);
        }
    }

    /** Eight providers and the customer. */
    public static final class AmongNine extends P2pBenchmark {
        public AmongNine() {
            super(9);
        }
    }

    /** Twelve providers and the customer. */
    public static final class AmongThirteen extends P2pBenchmark {
        public AmongThirteen() {
            super(13);
        }
    }
}
