package com.example.auction;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.library.Lanes;
import dev.tacit.mpc.library.Sorting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/** A sealed-bid auction among three: all learn who bid most and the second highest bid, which is the price. */
public final class AuctionApp implements App {
    private static final Type BID = Type.uint(32);

    static final Program AUCTION = Program.build(p -> {
                List<SecretInt> bids = IntStream.range(0, Trio.PARTIES)
                        .mapToObj(party -> p.input("bid" + party, Party.of(party), BID))
                        .toList();
                p.output("winner", Lanes.argmax(SecretInt.join(bids)).index());
                p.output("price", Sorting.sort(SecretInt.join(bids)).lane(Trio.PARTIES - 2));
            })
            .in(new Trio());

    // Text, since picocli's complaint about a number would quote the secret.
    @Option(names = "--bid", paramLabel = "N", description = "A bid: three times, or once with --network.")
    private List<String> bids = new ArrayList<>();

    @Override
    public String name() {
        return "auction";
    }

    @Override
    public String summary() {
        return "Sell to the highest of three secret bids, at the second highest.";
    }

    @Override
    public List<String> examples() {
        return List.of("run --app auction --bid 30 --bid 50 --bid 40");
    }

    @Override
    public Report run(Launch launch) {
        boolean alone = launch.seat().isPresent();
        if (bids.isEmpty() && !alone) {
            launch.notice("No bids given; using the built-in sample 30, 50 and 40.");
            bids = List.of("30", "50", "40");
        }
        if (bids.size() != (alone ? 1 : Trio.PARTIES)) {
            throw new IllegalArgumentException("give --bid three times, or once with --network");
        }
        Launch.Outcome<Outputs> outcome =
                launch.run(AUCTION, Trio.PARTIES, party -> Inputs.of("bid" + party, bid(alone ? 0 : party)));
        Outputs sale = outcome.byParty().values().iterator().next();
        long winner = sale.getLong("winner");
        long price = sale.getLong("price");
        return Report.of(
                Map.of("winner", winner, "price", price),
                List.of("Party " + winner + ", counting from 0, wins and pays " + price + "."),
                outcome.stats());
    }

    private long bid(int index) {
        String typed = bids.get(index).strip();
        if (!typed.matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException("--bid is a whole number of up to nine digits");
        }
        return Long.parseLong(typed);
    }
}
