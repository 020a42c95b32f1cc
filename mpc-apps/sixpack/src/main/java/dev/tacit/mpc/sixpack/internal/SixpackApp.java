package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.OutputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.input.BgpdumpFile;
import dev.tacit.mpc.sixpack.internal.input.MembersFile;
import dev.tacit.mpc.sixpack.internal.input.MrtFile;
import dev.tacit.mpc.sixpack.internal.input.PreferenceFiles;
import dev.tacit.mpc.sixpack.internal.protocol.Exchange;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Ranking;
import dev.tacit.mpc.sixpack.internal.protocol.Roles;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code run --app sixpack}: replays BGP updates through the two route servers. */
public final class SixpackApp implements App {
    @Option(
            names = "--mrt",
            paramLabel = "FILE",
            arity = "1..*",
            description = "A routing table or update log in MRT format. Several are replayed in order.")
    private List<Path> mrt = new ArrayList<>();

    @Option(
            names = "--bgpdump",
            paramLabel = "FILE",
            arity = "1..*",
            description = "The same as the text of bgpdump -m.")
    private List<Path> bgpdump = new ArrayList<>();

    @Mixin
    private final ExchangeOptions choices = new ExchangeOptions();

    @Option(
            names = "--members",
            paramLabel = "FILE",
            description =
                    "An IX-F export, or CSV with member,asn and optionally party. Default: every peer in the input.")
    private @Nullable Path members;

    @Option(names = "--ixp-id", paramLabel = "ID", description = "The exchange to take from an IX-F export of several.")
    private @Nullable String ixpId;

    @Option(
            names = "--rankings",
            paramLabel = "CSV",
            description = "member,from,rank: 1 to 15, or 0 for never. Default: 16 minus the path's length.")
    private @Nullable Path rankings;

    @Option(
            names = "--port-preferences",
            paramLabel = "CSV",
            description = "member,preference: 0 to 15, to break ties. Only the first server gets them. Default: 0.")
    private @Nullable Path portPreferences;

    @Option(
            names = "--out",
            paramLabel = "CSV",
            description = "Where to write the routes that the members end up with, as member,prefix,from,as_path.")
    private @Nullable Path out;

    @Override
    public String name() {
        return "sixpack";
    }

    @Override
    public String summary() {
        return "Dispatch BGP routes at an exchange whose route servers see no path, policy or ranking.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app sixpack",
                "run --app sixpack --mrt updates.gz --mode export-all --out routes.csv",
                "run --app sixpack --network network.yaml --party alice --members members.csv --mrt alice.mrt");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(
                mrt.isEmpty() || bgpdump.isEmpty(), "give --mrt or --bgpdump but not both, since their order matters");
        OutputFile.check(out, Iterables.concat(mrt, bgpdump, Arrays.asList(members, rankings, portPreferences)));
        Optional<Roster> listed =
                members == null ? Optional.empty() : Optional.of(MembersFile.read(members, Optional.ofNullable(ixpId)));
        checkArgument(
                listed.map(roster -> roster.parties().size() == roster.size()).orElse(true),
                "%s: two members are one party; in a replay each address needs a party of its own",
                members);
        Optional<Launch.Seat> seat = launch.seat();
        if (seat.isEmpty()) {
            return hasInput()
                    ? everyRole(launch, listed)
                    : synthetic(launch, listed.orElseGet(SyntheticExchange::roster));
        }
        Roster roster = listed.orElseThrow(
                () -> new IllegalArgumentException("with --network, every party needs the same --members file"));
        checkParties(roster, seat.get().network());
        Exchange exchange = exchange(roster);
        return seat.get().index() < Roles.SERVERS
                ? oneServer(launch, exchange, seat.get())
                : oneMember(launch, exchange, seat.get());
    }

    private Report synthetic(Launch launch, Roster roster) throws IOException {
        launch.notice("Using synthetic routes from a fixed seed; give --mrt or --bgpdump to replay real ones.");
        SyntheticExchange sample = new SyntheticExchange(roster, choices.routeServerAsn());
        Feeds feeds = new Feeds(choices.routeServerAsn(), roster::contains);
        sample.play(feeds);
        Map<Address, Integer> ports = portPreferences == null ? sample.portPreferences() : ports(launch, roster);
        Function<Member, Replay.MemberInput> inputs = inputs(launch, roster, feeds);
        Exchange exchange = exchange(roster);
        return report(exchange, true, () -> Replay.everyRole(exchange, launch.options(), ports, inputs));
    }

    private Report everyRole(Launch launch, Optional<Roster> listed) throws IOException {
        Feeds feeds = read(
                launch,
                listed,
                peer -> listed.map(roster -> roster.contains(peer)).orElse(true));
        checkArgument(
                listed.isPresent() || !feeds.peers().isEmpty(),
                "%s: holds no announcement or withdrawal",
                mrt.isEmpty() ? bgpdump.get(0) : mrt.get(0));
        Roster roster = listed.orElseGet(() -> new Roster(feeds.peers()));
        Map<Address, Integer> ports = ports(launch, roster);
        Function<Member, Replay.MemberInput> inputs = inputs(launch, roster, feeds);
        Exchange exchange = exchange(roster);
        return report(exchange, false, () -> Replay.everyRole(exchange, launch.options(), ports, inputs));
    }

    private Report oneServer(Launch launch, Exchange exchange, Launch.Seat seat) throws IOException {
        checkArgument(
                !hasInput() && rankings == null && out == null,
                "a route server sees no routes or rankings; --mrt, --bgpdump, --rankings and --out are for members");
        checkPortsAreOwn(seat);
        Map<Address, Integer> ports = ports(launch, exchange.roster());
        return report(exchange, false, () -> Replay.oneServer(exchange, seat, launch.options(), ports));
    }

    private Report oneMember(Launch launch, Exchange exchange, Launch.Seat seat) throws IOException {
        checkPortsAreOwn(seat);
        Roster roster = exchange.roster();
        Member me = Roles.memberAt(roster, seat.network(), seat.index());
        Feeds feeds = read(launch, Optional.of(roster), me.address()::equals);
        Replay.MemberInput input = inputs(launch, roster, feeds).apply(me);
        return report(exchange, false, () -> Replay.oneMember(exchange, seat, launch.options(), input));
    }

    private Report report(Exchange exchange, boolean synthetic, Supplier<Replay> roles) throws IOException {
        long start = System.nanoTime();
        Replay replay = roles.get();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        if (out != null) {
            Summary.writeRoutes(out, replay.members());
        }
        return Summary.of(exchange, replay, synthetic, elapsed);
    }

    private Feeds read(Launch launch, Optional<Roster> listed, Predicate<Address> wanted) throws IOException {
        Feeds feeds = new Feeds(choices.routeServerAsn(), wanted);
        for (Path file : Iterables.concat(mrt, bgpdump)) {
            long before = feeds.seen();
            if (mrt.isEmpty()) {
                BgpdumpFile.read(file, feeds, launch::notice);
            } else {
                MrtFile.read(file, feeds, launch::notice);
            }
            if (feeds.seen() == before) {
                launch.notice(file + ": holds no updates");
            }
        }
        if (feeds.ignored() > 0) {
            launch.notice("Ignored " + Counted.of(feeds.ignored(), "update")
                    + " of peers that are not among the members played here.");
        }
        listed.ifPresent(roster -> feeds.peers().forEach(peer -> {
            long asn = roster.get(roster.numberOf(peer.address())).asn();
            if (asn != peer.asn()) {
                launch.notice("The input has " + peer + " where --members has AS" + asn + "; using the latter.");
            }
        }));
        return feeds;
    }

    private Function<Member, Replay.MemberInput> inputs(Launch launch, Roster roster, Feeds feeds) throws IOException {
        Map<Address, Map<Address, Integer>> ranks =
                rankings == null ? Map.of() : PreferenceFiles.rankings(rankings, roster, launch::notice);
        return member -> new Replay.MemberInput(
                feeds.take(member.address()),
                Ranking.shortestPathExcept(ranks.getOrDefault(member.address(), Map.of())));
    }

    private Map<Address, Integer> ports(Launch launch, Roster roster) throws IOException {
        return portPreferences == null ? Map.of() : PreferenceFiles.ports(portPreferences, roster, launch::notice);
    }

    private Exchange exchange(Roster roster) {
        return new Exchange(roster, choices.mode(), choices.routeServerAsn(), false);
    }

    private boolean hasInput() {
        return !mrt.isEmpty() || !bgpdump.isEmpty();
    }

    private void checkPortsAreOwn(Launch.Seat seat) {
        checkArgument(
                portPreferences == null || seat.index() == 0,
                "--port-preferences is private to the first server, %s",
                seat.network().peers().get(0));
    }

    private static void checkParties(Roster roster, Network network) {
        checkArgument(
                network.peers().size() == Roles.SERVERS + roster.size(),
                "the network file lists %s parties, and needs two route servers and then the %s members",
                network.peers().size(),
                roster.size());
        for (int party = Roles.SERVERS; party < network.peers().size(); party++) {
            Roles.memberAt(roster, network, party);
        }
    }

    static final class ModeName implements ITypeConverter<Mode> {
        @Override
        public Mode convert(String name) {
            return Stream.of(Mode.values())
                    .filter(mode -> mode.toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("choose select-best or export-all"));
        }
    }
}
