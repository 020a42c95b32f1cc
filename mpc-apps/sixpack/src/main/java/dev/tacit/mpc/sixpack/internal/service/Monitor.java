package dev.tacit.mpc.sixpack.internal.service;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** A role's counters for Prometheus at {@code /metrics}, and its health at {@code /health}. Threads may share it. */
public final class Monitor implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("tacit-monitor"));
    private final Optional<HttpServer> http;
    private volatile Optional<String> trouble = Optional.of("starting");

    /** Serves at an address, or only counts. */
    public Monitor(Optional<InetSocketAddress> address) throws IOException {
        try {
            this.http = address.isEmpty() ? Optional.empty() : Optional.of(HttpServer.create(address.get(), 0));
        } catch (IOException e) {
            throw new IOException(
                    "cannot listen at the address of --metrics (" + e.getMessage() + "); choose another", e);
        }
        new JvmMemoryMetrics().bindTo(registry);
        gauge("up", "1 while routes flow", () -> trouble.isEmpty() ? 1 : 0);
        http.ifPresent(server -> {
            server.createContext("/metrics", request -> reply(request, 200, registry.scrape()));
            server.createContext("/health", request -> {
                Optional<String> now = trouble;
                reply(request, now.isEmpty() ? 200 : 503, now.orElse("ok") + "\n");
            });
            server.setExecutor(threads);
            server.start();
        });
    }

    void healthy() {
        trouble = Optional.empty();
    }

    void unhealthy(String reason) {
        trouble = Optional.of(reason);
    }

    void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder("sixpack." + name, value).description(description).register(registry);
    }

    /** Returns what adds to a new counter. */
    LongConsumer counter(String name, String description) {
        return Counter.builder("sixpack." + name).description(description).register(registry)::increment;
    }

    @Override
    public void close() {
        http.ifPresent(server -> server.stop(0));
        threads.shutdownNow();
        registry.close();
    }

    private static void reply(HttpExchange request, int status, String text) throws IOException {
        try (request) {
            byte[] body = text.getBytes(StandardCharsets.UTF_8);
            boolean head = request.getRequestMethod().equals("HEAD");
            request.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            request.sendResponseHeaders(status, head ? -1 : body.length);
            if (!head) {
                request.getResponseBody().write(body);
            }
        }
    }
}
