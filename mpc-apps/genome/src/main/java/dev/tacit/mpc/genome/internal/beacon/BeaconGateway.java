package dev.tacit.mpc.genome.internal.beacon;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Strings;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.federation.Refusal;
import dev.tacit.mpc.genome.internal.federation.Researcher;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Answers GA4GH Beacon v2 requests with a researcher's queries, one at a time. It sees questions and answers in the clear and
 * spends the researcher's budget, so it listens on loopback only and turns web pages away.
 */
public final class BeaconGateway implements AutoCloseable {
    private static final int MAX_BODY = 1 << 16;
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Response(int status, Map<String, Object> body) {
        static Response error(String asked, int status, @Nullable String message) {
            return new Response(status, BeaconResponses.error(asked, status, String.valueOf(message)));
        }
    }

    private final HttpServer http;
    private final Supplier<Servers> connect;
    private final UnaryOperator<Variant> spelling;

    /** Starts on a port of the loopback address, or on any for 0. */
    public BeaconGateway(int port, Supplier<Servers> connect, UnaryOperator<Variant> spelling) throws IOException {
        this.connect = connect;
        this.spelling = spelling;
        try {
            this.http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (BindException e) {
            throw new BindException(
                    "cannot listen on port " + port + " (" + e.getMessage() + "); choose another --port");
        }
        http.createContext("/", this::handle);
        http.start();
    }

    /** Returns where it listens. */
    public InetSocketAddress address() {
        return http.getAddress();
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response = respond(exchange);
            byte[] body = JSON.writeValueAsBytes(response.body);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            exchange.sendResponseHeaders(response.status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Response respond(HttpExchange exchange) throws IOException {
        String asked = "boolean";
        String path = exchange.getRequestURI()
                .getPath()
                .replaceFirst("^/api(?=/|$)", "")
                .replaceFirst("/$", "");
        boolean post = exchange.getRequestMethod().equals("POST");
        if (isFromElsewhere(exchange.getRequestHeaders())) {
            return Response.error(asked, 403, "this gateway serves only programs on its own machine, as localhost");
        }
        if (!post && !exchange.getRequestMethod().equals("GET")) {
            return Response.error(asked, 405, "use GET or POST");
        }
        if (path.isEmpty() || path.equals("/info")) {
            return new Response(200, BeaconResponses.info());
        }
        if (!path.equals("/g_variants")) {
            return Response.error(asked, 404, "the endpoints are /info and /g_variants");
        }
        byte[] posted = exchange.getRequestBody().readNBytes(MAX_BODY + 1);
        if (posted.length > MAX_BODY) {
            return Response.error(asked, 413, "a request has at most " + MAX_BODY + " bytes");
        }
        try {
            JsonNode body = post
                    ? JSON.readTree(posted)
                    : VariantRequest.bodyOf(
                            Strings.nullToEmpty(exchange.getRequestURI().getRawQuery()));
            asked = VariantRequest.granularity(body);
            return new Response(200, BeaconResponses.answer(asked, count(VariantRequest.parse(body))));
        } catch (JsonProcessingException e) {
            return Response.error(asked, 400, "the body is not JSON");
        } catch (IllegalArgumentException e) {
            return Response.error(
                    asked,
                    e instanceof Refusal refusal && refusal.reason() == Refusal.Reason.BUDGET ? 429 : 400,
                    e.getMessage());
        } catch (PeerException e) {
            return Response.error(asked, 502, e.getMessage());
        }
    }

    private long count(VariantRequest request) {
        Researcher.Question question =
                new Researcher.Question(List.of(spelling.apply(request.variant())), request.conditions(), false);
        try (Servers servers = connect.get()) {
            return new Researcher(servers).ask(question, request.assembly()).count();
        }
    }

    /** A web page can reach a loopback port through the researcher's browser, also under a name of its own. */
    private static boolean isFromElsewhere(Headers headers) {
        return !Strings.nullToEmpty(headers.getFirst("Host")).matches("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?")
                || headers.containsKey("Origin")
                || !Objects.requireNonNullElse(headers.getFirst("Sec-Fetch-Site"), "none")
                        .equals("none");
    }
}
