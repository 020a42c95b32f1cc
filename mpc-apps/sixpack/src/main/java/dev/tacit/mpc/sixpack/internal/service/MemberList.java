package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.sixpack.internal.input.MembersFile;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.CertificateEncodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One operator's file of members, with their certificates from beside it. Immutable. */
public final class MemberList {
    private final Membership membership;
    private final Map<String, Peer> proxies;

    private MemberList(Membership membership, Map<String, Peer> proxies) {
        this.membership = membership;
        this.proxies = proxies;
    }

    /** Reads the list and each {@code PARTY.crt}. The limit is for members without one of their own. */
    public static MemberList read(
            Path file, Optional<String> ixpId, int prefixLimit, List<Peer> servers, Consumer<Path> onFile)
            throws IOException {
        onFile.accept(file);
        Map<String, Peer> proxies = new HashMap<>();
        Map<Member, HashCode> certificates = new HashMap<>();
        for (Member listed : MembersFile.read(file, ixpId).members()) {
            String party = listed.party().toLowerCase(Locale.ROOT);
            Peer proxy = proxies.get(party);
            if (proxy == null) {
                Path certificate = file.resolveSibling(listed.party() + ".crt");
                onFile.accept(certificate);
                proxy = Peer.read(party, certificate);
                proxies.put(party, proxy);
            }
            int limit = listed.prefixLimit() == Integer.MAX_VALUE ? prefixLimit : listed.prefixLimit();
            certificates.put(new Member(listed.address(), listed.asn(), party, limit), digest(proxy));
        }
        try {
            Network.of(ImmutableList.copyOf(Iterables.concat(servers, proxies.values())));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
        return new MemberList(new Membership(certificates), proxies);
    }

    /** Returns the members. */
    public Roster roster() {
        return new Roster(membership.certificates().keySet());
    }

    Membership membership() {
        return membership;
    }

    Map<String, Peer> proxies() {
        return proxies;
    }

    private static HashCode digest(Peer proxy) throws IOException {
        try {
            return Hashing.sha256().hashBytes(proxy.certificate().getEncoded());
        } catch (CertificateEncodingException e) {
            throw new IOException("the certificate of " + proxy + " is malformed", e);
        }
    }
}
