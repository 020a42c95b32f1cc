package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.onionpir.internal.Crypto;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.spi.Mailbox;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves one user's chat page on loopback. Another site cannot drive it: a call needs the token from the page's address, which
 * browsers send to no server, and the Host and Origin of this page.
 */
final class ChatPage implements Closeable {
    private static final int MAX_BODY = 1 << 16;
    private static final Map<String, String> ASSETS =
            Map.of("/", "chat.html", "/chat.css", "chat.css", "/chat.js", "chat.js");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Mailbox mailbox;
    private final String banner;
    private final String token = HexFormat.of().formatHex(Crypto.random(16));
    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(
            4,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("tacit-page-%d")
                    .build());

    /** Shows a banner unless it is empty. Port 0 takes any. */
    ChatPage(Mailbox mailbox, int port, String banner) throws IOException {
        this.mailbox = mailbox;
        this.banner = banner;
        this.server = HttpServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), port), 0);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/#" + token;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Headers headers = exchange.getRequestHeaders();
            String host = String.valueOf(headers.getFirst("Host"));
            String path = exchange.getRequestURI().getPath();
            String asset = ASSETS.get(path);
            if (!host.matches(
                    "(127\\.0\\.0\\.1|localhost):" + server.getAddress().getPort())) {
                reply(exchange, 403, Map.of("error", "this page answers only under its own address"));
            } else if (asset != null) {
                byte[] contents = Resources.toByteArray(Resources.getResource(ChatPage.class, asset));
                reply(exchange, 200, requireNonNull(TYPES.get(asset.substring(asset.indexOf('.') + 1))), contents);
            } else if (!exchange.getRequestMethod().equals("POST")
                    || !("http://" + host).equals(headers.getFirst("Origin"))
                    || !MessageDigest.isEqual(
                            Wire.bytes(token), Wire.bytes(String.valueOf(headers.getFirst("X-Token"))))) {
                reply(exchange, 403, Map.of("error", "open the address that the client printed when it started"));
            } else {
                call(exchange, path);
            }
        }
    }

    private void call(HttpExchange exchange, String path) throws IOException {
        try {
            byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY + 1);
            checkArgument(bytes.length <= MAX_BODY, "that is too long");
            JsonNode body = JSON.readTree(bytes);
            String address = body.path("address").asText();
            switch (path) {
                case "/register" -> mailbox.register(address);
                case "/confirm" -> mailbox.confirm(body.path("code").asText());
                case "/add" -> mailbox.add(address);
                case "/decline" -> mailbox.decline(address);
                case "/trust" -> mailbox.trust(address);
                case "/send" -> mailbox.send(address, body.path("text").asText());
                default -> checkArgument(path.equals("/view"), "there is no such action");
            }
            reply(exchange, 200, describe(mailbox.view()));
        } catch (IllegalArgumentException | JacksonException e) {
            reply(exchange, 400, Map.of("error", String.valueOf(e.getMessage())));
        } catch (PeerException | UncheckedIOException e) {
            reply(exchange, 503, Map.of("error", String.valueOf(e.getMessage())));
        }
    }

    private Map<String, Object> describe(Mailbox.View view) {
        List<Map<String, Object>> conversations = view.conversations().stream()
                .map(each -> Map.<String, Object>of(
                        "address",
                        each.address(),
                        "status",
                        each.status(),
                        "key",
                        each.key(),
                        "messages",
                        Lists.transform(
                                each.messages(),
                                message -> Map.of(
                                        "text",
                                        message.text(),
                                        "time",
                                        message.time().toEpochMilli(),
                                        "delivery",
                                        message.delivery()))))
                .toList();
        return Map.of(
                "banner",
                banner,
                "stage",
                view.stage(),
                "address",
                view.address(),
                "key",
                view.key(),
                "requests",
                view.requests(),
                "problems",
                view.problems(),
                "conversations",
                conversations);
    }

    private static void reply(HttpExchange exchange, int status, Map<String, ?> json) throws IOException {
        reply(exchange, status, "application/json", JSON.writeValueAsBytes(json));
    }

    private static void reply(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", type + "; charset=utf-8");
        headers.set(
                "Content-Security-Policy",
                "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'");
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cache-Control", "no-store");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
