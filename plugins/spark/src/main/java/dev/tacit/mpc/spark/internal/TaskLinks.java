package dev.tacit.mpc.spark.internal;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Session;
import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * How a task reaches its counterpart. Each driver makes a key for its own tasks, and vouches for the certificate over
 * the drivers' link, so its lasting key never leaves it.
 */
public final class TaskLinks implements Serializable {
    private static final long serialVersionUID = 1L;

    private final boolean listens;
    private final byte[] key;
    private final String ours;
    private final String theirs;
    private final String ourName;
    private final String theirName;
    private final Duration timeout;
    private final HashMap<String, String> settings;
    private final int firstPort;

    private TaskLinks(Drivers drivers, int firstPort) throws GeneralSecurityException {
        Session session = drivers.session();
        int me = session.me().index();
        this.listens = me == 0;
        this.ourName = session.network().peers().get(me).name();
        this.theirName = session.network().peers().get(1 - me).name();
        Identity identity = Identity.generate(ourName);
        this.key = identity.privateKey().getEncoded();
        this.ours = Base64.getEncoder().encodeToString(identity.certificate().getEncoded());
        this.theirs = drivers.exchange(ours);
        this.timeout = session.options().timeout();
        this.settings = new HashMap<>(session.options().settings());
        this.firstPort = firstPort;
    }

    /** Exchanges certificates. A first port of 0 lets the tasks take any. */
    public static TaskLinks agree(Drivers drivers, int firstPort) {
        try {
            TaskLinks links = new TaskLinks(drivers, firstPort);
            certificate(links.theirs);
            return links;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw drivers.blame("sent no certificate for its tasks");
        }
    }

    /** Whether this side's tasks wait for the other's. */
    boolean listens() {
        return listens;
    }

    /** Listens on an executor's host, says where, and waits for the counterpart. */
    Session accept(String topic, String host, int task, IntConsumer announce) throws GeneralSecurityException {
        Identity identity = identity();
        Peer peer = Peer.of(theirName, certificate(theirs));
        InetSocketAddress address = new InetSocketAddress(host, firstPort == 0 ? 0 : firstPort + task);
        try (Listener listener = Listener.bind(address, identity, List.of(peer), options(topic))) {
            announce.accept(listener.address().getPort());
            return listener.join(Network.of(List.of(Peer.of(ourName, identity.certificate()), peer)));
        }
    }

    Session dial(String topic, String address) throws GeneralSecurityException {
        Identity identity = identity();
        Peer peer = Peer.of(theirName, certificate(theirs)).at(address);
        return Session.open(
                Network.of(List.of(peer, Peer.of(ourName, identity.certificate()))), identity, options(topic));
    }

    private Options options(String topic) {
        Options options = Options.defaults().withTimeout(timeout);
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            options = options.withSetting(setting.getKey(), setting.getValue());
        }
        return options.withSetting("computation", topic);
    }

    private Identity identity() throws GeneralSecurityException {
        return Identity.of(
                KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)), certificate(ours));
    }

    private static X509Certificate certificate(String base64) throws CertificateException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(
                        new ByteArrayInputStream(Base64.getDecoder().decode(base64)));
    }
}
