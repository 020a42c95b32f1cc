package com.example.credit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Serves {@code GET /covered/PRICE} by computing with the bank. Arguments: the shop's name, the bank's address. */
public final class Shop {
    private static final long PATIENCE_SECONDS = 20;

    private final Identity identity;
    private final Network network;

    private Shop(String name, String bankAddress) throws IOException, GeneralSecurityException {
        identity = CreditCheck.identity(name);
        network = Network.of(List.of(CreditCheck.peer("bank").at(bankAddress), Peer.of(name, identity.certificate())));
    }

    public static void main(String[] args) throws IOException, GeneralSecurityException {
        HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/covered/", new Shop(args[0], args[1])::answer);
        http.setExecutor(Executors.newFixedThreadPool(8));
        http.start();
        System.err.println("kernel " + Options.defaults().kernel().name());
        System.out.println(http.getAddress().getPort());
    }

    private void answer(HttpExchange exchange) throws IOException {
        try {
            long price = Long.parseLong(exchange.getRequestURI().getPath().substring("/covered/".length()));
            reply(exchange, 200, String.valueOf(isCovered(price)));
        } catch (IllegalArgumentException e) {
            reply(exchange, 400, "a price is a whole number below 2^32");
        } catch (PeerException | ExecutionException | TimeoutException | InterruptedException e) {
            reply(exchange, 502, "the bank did not answer");
        }
    }

    private boolean isCovered(long price) throws ExecutionException, TimeoutException, InterruptedException {
        Inputs inputs = Inputs.of("price", price);
        CreditCheck.PROGRAM.check(inputs, Party.of(1), 2);
        try (Session session = Session.open(network, identity)) {
            Future<Outputs> run = session.runAsync(CreditCheck.PROGRAM, inputs);
            try {
                return run.get(PATIENCE_SECONDS, TimeUnit.SECONDS).getBoolean("covered");
            } finally {
                run.cancel(true);
            }
        }
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
