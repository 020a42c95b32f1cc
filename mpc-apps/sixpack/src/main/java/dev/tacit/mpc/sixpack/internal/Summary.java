package dev.tacit.mpc.sixpack.internal;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.protocol.Exchange;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.MemberProxy;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Offer;
import dev.tacit.mpc.sixpack.internal.protocol.RouteServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Tells what the roles of this process know at the end. */
final class Summary {
    private static final int NAMES_SHOWN = 8;

    private final Exchange exchange;
    private final Replay replay;
    private final Map<String, Object> result = new LinkedHashMap<>();
    private final List<String> lines = new ArrayList<>();

    private Summary(Exchange exchange, Replay replay) {
        this.exchange = exchange;
        this.replay = replay;
    }

    /** Reports counts, and for a synthetic exchange, which has no secrets, the story of one prefix. */
    static Report of(Exchange exchange, Replay replay, boolean synthetic, Duration elapsed) {
        Summary summary = new Summary(exchange, replay);
        summary.result.put("mode", exchange.mode().toString());
        summary.result.put("synthetic", synthetic);
        summary.result.put("members", exchange.roster().size());
        summary.say(
                "SIXPACK, %s: %,d members exchanged %s routes through two route servers that cannot read them.",
                exchange.mode(), exchange.roster().size(), synthetic ? "synthetic" : "their");
        if (synthetic) {
            summary.tell(SyntheticExchange.example());
        }
        summary.say("");
        replay.servers().stream().findFirst().map(RouteServer::tally).ifPresent(summary::server);
        if (!replay.members().isEmpty()) {
            summary.members();
        }
        summary.say(
                "That took %,.1f s, with connecting, and %,.1f MB of traffic.",
                elapsed.toMillis() / 1e3, replay.stats().bytes() / 1e6);
        return Report.of(summary.result, summary.lines, replay.stats());
    }

    /** Writes the routes that this process's members hold. */
    static void writeRoutes(Path file, List<MemberProxy> members) throws IOException {
        Iterable<List<?>> rows = FluentIterable.from(members)
                .transformAndConcat(proxy -> FluentIterable.from(ImmutableList.sortedCopyOf(proxy.prefixes()))
                        .transformAndConcat(prefix -> rows(proxy, prefix)));
        CsvFile.write(file, List.of("member", "prefix", "from", "as_path"), rows);
    }

    private static List<List<?>> rows(MemberProxy proxy, Prefix prefix) {
        List<List<?>> rows = new ArrayList<>();
        for (Offer offer : proxy.offers(member(proxy), prefix)) {
            if (offer.held()) {
                offer.path()
                        .ifPresent(path -> rows.add(List.of(
                                member(proxy).address(), prefix, offer.from().address(), path.spelled())));
            }
        }
        return rows;
    }

    private void server(RouteServer.Tally tally) {
        result.put("announcements", tally.announcements());
        result.put("withdrawals", tally.withdrawals());
        result.put("lostPeerings", tally.lostPeerings());
        result.put("batches", tally.batches());
        result.put("selections", tally.selections());
        result.put("prefixes", tally.prefixes());
        say(
                "A server saw announcements: %,d, withdrawals: %,d, lost peerings: %,d, prefixes at the end: %,d.",
                tally.announcements(), tally.withdrawals(), tally.lostPeerings(), tally.prefixes());
        tally.sealedSizes()
                .forEachEntry((size, count) -> say("  Routes that came as %,d encrypted bytes: %,d.", size, count));
    }

    private void members() {
        long held = 0;
        long exported = 0;
        long denied = 0;
        for (MemberProxy proxy : replay.members()) {
            for (Prefix prefix : proxy.prefixes()) {
                for (Offer offer : proxy.offers(member(proxy), prefix)) {
                    held += offer.held() ? 1 : 0;
                    exported += offer.path().isPresent() ? 1 : 0;
                    denied += isDenied(proxy, offer) ? 1 : 0;
                }
            }
        }
        result.put("prefixes", replay.members().get(0).prefixes().size());
        result.put("exported", exported);
        result.put("denied", denied);
        result.put("routes", held);
        say(
                "Of the routes that stand, %s could read %,d, met a denial on %,d and ended up with %,d.",
                replay.servers().isEmpty() ? member(replay.members().get(0)) : "the members together",
                exported,
                denied,
                held);
    }

    private void tell(Prefix prefix) {
        say("");
        say("One prefix as an example, %s:", prefix);
        List<Member> announcers = replay.servers().get(0).announcers(prefix);
        for (int route = 0; route < announcers.size(); route++) {
            Map<MemberProxy, Offer> offers = new LinkedHashMap<>();
            for (MemberProxy proxy : replay.members()) {
                offers.put(proxy, proxy.offers(member(proxy), prefix).get(route));
            }
            say(
                    "  %s announced %s",
                    announcers.get(route),
                    offers.values().stream()
                            .flatMap(offer -> offer.path().stream())
                            .findFirst()
                            .map(path -> "the path " + path.spelled())
                            .orElse("a path that nobody may read"));
            say(
                    "    readable by  %s",
                    names(offers, (proxy, offer) -> offer.path().isPresent()));
            say("    denied to    %s", names(offers, Summary::isDenied));
            if (exchange.mode() == Mode.SELECT_BEST) {
                say("    best for     %s", names(offers, (proxy, offer) -> offer.held()));
            }
        }
        if (exchange.mode() == Mode.SELECT_BEST) {
            say("  By default the shortest path is best, and the exchange's private port preferences break ties.");
        }
        say(
                "  A server saw only that %s each sent an encrypted route and random-looking shares:",
                announcers.stream().map(member -> "AS" + member.asn()).collect(Collectors.joining(", ")));
        say("  no path, nobody's policy or ranking, and not who got which route.");
    }

    /** In a replay, a proxy has one. */
    private static Member member(MemberProxy proxy) {
        return proxy.members().get(0);
    }

    private static boolean isDenied(MemberProxy proxy, Offer offer) {
        return offer.path().isEmpty() && offer.from().asn() != member(proxy).asn();
    }

    private static String names(Map<MemberProxy, Offer> offers, BiPredicate<MemberProxy, Offer> test) {
        List<String> names = offers.entrySet().stream()
                .filter(entry -> test.test(entry.getKey(), entry.getValue()))
                .map(entry -> "AS" + member(entry.getKey()).asn())
                .distinct()
                .toList();
        if (names.size() > NAMES_SHOWN) {
            return String.join(" ", names.subList(0, NAMES_SHOWN)) + " and " + (names.size() - NAMES_SHOWN) + " more";
        }
        return names.isEmpty() ? "nobody" : String.join(" ", names);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is no dependency of this module.
    private void say(String format, Object... arguments) {
        lines.add(String.format(Locale.ROOT, format, arguments));
    }
}
