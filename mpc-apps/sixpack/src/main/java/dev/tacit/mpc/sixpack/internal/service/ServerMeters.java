package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.collect.ImmutableMultiset;
import dev.tacit.mpc.sixpack.internal.protocol.RouteServer;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/** A server's metrics, all of which count public facts. One thread updates them. */
final class ServerMeters {
    private static final RouteServer.Tally NOTHING =
            new RouteServer.Tally(0, 0, 0, 0, 0, 0, 0, 0, 0, ImmutableMultiset.of());

    private record Count(LongConsumer counter, ToLongFunction<RouteServer.Tally> value) {}

    private final List<Count> counts;
    private final LongConsumer terms;
    private volatile RouteServer.Tally tally = NOTHING;
    private volatile int members;

    ServerMeters(Monitor monitor, BooleanSupplier badFile) {
        this.terms = monitor.counter("terms", "Starts with an empty table");
        this.counts = List.of(
                new Count(monitor.counter("announcements", "Routes announced"), RouteServer.Tally::announcements),
                new Count(
                        monitor.counter("withdrawals", "Routes withdrawn one by one"), RouteServer.Tally::withdrawals),
                new Count(
                        monitor.counter("lost.peerings", "Members that lost all routes"),
                        RouteServer.Tally::lostPeerings),
                new Count(
                        monitor.counter("selections", "Prefixes decided for a member"), RouteServer.Tally::selections));
        monitor.gauge("members", "Members that both operators list", () -> members);
        monitor.gauge("proxies", "Proxies connected to both servers", () -> tally.proxies());
        monitor.gauge("prefixes", "Prefixes with a route", () -> tally.prefixes());
        monitor.gauge("backlog", "Updates that the slowest proxy is behind", () -> tally.backlog());
        monitor.gauge("prepared.runs", "Circuit runs whose setup is in stock", () -> tally.preparedRuns());
        monitor.gauge("reload.failing", "1 while a changed file cannot be read", () -> badFile.getAsBoolean() ? 1 : 0);
    }

    void beginTerm(int size) {
        members = size;
        terms.accept(1);
    }

    void update(RouteServer.Tally now) {
        counts.forEach(count -> count.counter()
                .accept(count.value().applyAsLong(now) - count.value().applyAsLong(tally)));
        tally = now;
    }

    void endTerm() {
        tally = NOTHING;
        members = 0;
    }
}
