package dev.tacit.mpc.onionpir.internal;

import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import java.io.IOException;
import java.time.Clock;

/**
 * The messenger of Demmler, Holz and Schneider, "OnionPIR" (2017). Clients fetch each other's keys by private retrieval,
 * derive the names of dead drops from them, and reach those through Tor. The control server learns who is registered and
 * how much each drop holds; the mirrors learn who is online. Neither learns who talks to whom, unless mirrors collude
 * or Tor's circuits are traced. A server that records live traffic can in time link drops that are used at like hours.
 */
public final class OnionPir implements Messaging {
    @Override
    public String name() {
        return "onionpir";
    }

    @Override
    public Mailbox open(Settings settings) throws IOException {
        Client client = new Client(settings, Clock.systemUTC());
        client.startWorking();
        return client;
    }
}
