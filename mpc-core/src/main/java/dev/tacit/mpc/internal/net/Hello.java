package dev.tacit.mpc.internal.net;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.tacit.mpc.Identity;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first frame in each direction of a link.
 *
 * @param fingerprint of the sender's certificate, or empty if it is anonymous
 * @param topic what the link is for, so that a listener can hand it to the right taker
 * @param terms what the two sides must agree on
 */
record Hello(String fingerprint, String topic, Map<String, String> terms) {
    private static final int WIRE_VERSION = 1;
    private static final String SECURITY = "128-bit computational, 40-bit statistical";
    private static final int MAX_TEXT = 300;

    static Hello of(@Nullable Identity identity, String topic, Map<String, String> terms) {
        Map<String, String> all = new TreeMap<>(terms);
        all.put("security parameters", SECURITY);
        return new Hello(identity == null ? "" : Certificates.fingerprint(identity.certificate()), topic, all);
    }

    /** Throws an exception whose message continues a sentence about the sender. */
    static Hello decode(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        int version;
        try {
            version = in.readInt();
            if (version == WIRE_VERSION) {
                String fingerprint = in.readUTF();
                String topic = in.readUTF();
                Map<String, String> terms = new TreeMap<>();
                while (in.available() > 0) {
                    terms.put(in.readUTF(), in.readUTF());
                }
                return new Hello(fingerprint, topic, terms);
            }
        } catch (IOException e) {
            throw new IOException("sent a garbled greeting", e);
        }
        throw new IOException(
                "speaks wire version " + version + " and this side " + WIRE_VERSION + "; use one release");
    }

    /** Makes a peer's text safe for a terminal or a log. */
    static String printable(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT)).replaceAll("[^ -~]", "?");
    }

    byte[] encode() {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeInt(WIRE_VERSION);
        out.writeUTF(fingerprint);
        out.writeUTF(topic);
        terms.forEach((name, value) -> {
            out.writeUTF(name);
            out.writeUTF(value);
        });
        return out.toByteArray();
    }

    /** Names the first thing on which a peer's hello differs from this one. */
    Optional<String> difference(Hello theirs) {
        if (!topic.equals(theirs.topic)) {
            return Optional.of(differs("the purpose of the link", topic, theirs.topic));
        }
        return Stream.concat(terms.keySet().stream(), theirs.terms.keySet().stream())
                .filter(name -> !Objects.equals(terms.get(name), theirs.terms.get(name)))
                .findFirst()
                .map(name -> differs(name, terms.getOrDefault(name, "none"), theirs.terms.getOrDefault(name, "none")));
    }

    private static String differs(String what, String ours, String theirs) {
        return "disagrees on " + printable(what) + ": it has '" + printable(theirs) + "' and this side '" + ours + "'";
    }
}
