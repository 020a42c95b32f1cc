package dev.tacit.mpc.internal.net;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Peer;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.lang.System.Logger.Level;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** TLS 1.3 in which each side accepts exactly the certificates that it was given. */
final class Tls {
    private static final SslProvider PROVIDER = provider();

    private Tls() {}

    static SslContext forDialing(@Nullable Identity identity, Peer peer) {
        // The pin names the peer; its host name proves nothing more.
        SslContextBuilder builder = SslContextBuilder.forClient().endpointIdentificationAlgorithm(null);
        return build(
                identity == null ? builder : builder.keyManager(identity.privateKey(), identity.certificate()),
                List.of(peer));
    }

    static SslContext forListening(Identity identity, List<Peer> peers, boolean admitsAnonymous) {
        return build(
                SslContextBuilder.forServer(identity.privateKey(), identity.certificate())
                        .clientAuth(admitsAnonymous ? ClientAuth.OPTIONAL : ClientAuth.REQUIRE),
                peers);
    }

    private static SslContext build(SslContextBuilder builder, List<Peer> peers) {
        try {
            return builder.sslProvider(PROVIDER)
                    .protocols("TLSv1.3")
                    .trustManager(new Pins(peers))
                    .build();
        } catch (SSLException e) {
            throw new IllegalArgumentException("TLS cannot use this key and certificate: " + e.getMessage(), e);
        }
    }

    private static SslProvider provider() {
        if (OpenSsl.isAvailable()) {
            return SslProvider.OPENSSL;
        }
        System.getLogger("dev.tacit.mpc")
                .log(
                        Level.WARNING,
                        "BoringSSL did not load, so the JDK's slower TLS runs."
                                + " On the module path, pass --add-modules ALL-MODULE-PATH.");
        return SslProvider.JDK;
    }

    /** A refused certificate. The message continues a sentence about whoever presented it. */
    static final class Refusal extends CertificateException {
        private static final long serialVersionUID = 1L;

        Refusal(String problem) {
            super(problem);
        }
    }

    private static final class Pins extends X509ExtendedTrustManager {
        private final Set<X509Certificate> pinned;

        Pins(List<Peer> peers) {
            this.pinned = peers.stream().map(Peer::certificate).collect(Collectors.toUnmodifiableSet());
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            if (!pinned.contains(chain[0])) {
                throw new Refusal("presented a certificate, made out to " + Certificates.subject(chain[0])
                        + ", that is not the pinned one; compare the network files");
            }
            Optional<String> lapse = Certificates.lapse(chain[0]);
            if (lapse.isPresent()) {
                throw new Refusal(lapse.get());
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
