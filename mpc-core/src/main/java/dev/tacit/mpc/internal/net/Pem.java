package dev.tacit.mpc.internal.net;

import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;

/** Reads and writes keys and certificates as PEM files. */
public final class Pem {
    private Pem() {}

    public static X509Certificate readCertificate(Path file) throws IOException {
        try (InputStream in = new ByteArrayInputStream(SmallText.read(file).getBytes(StandardCharsets.UTF_8))) {
            return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in);
        } catch (CertificateException e) {
            throw new IOException(file + ": not a PEM certificate", e);
        }
    }

    public static PrivateKey readKey(Path file) throws IOException {
        String text = SmallText.read(file);
        String complaint = file + ": not an unencrypted PEM private key";
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
                if ((item instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : item) instanceof PrivateKeyInfo key) {
                    return new JcaPEMKeyConverter().getPrivateKey(key);
                }
            }
        } catch (IOException | IllegalStateException e) {
            throw new IOException(complaint, e);
        }
        throw new IOException(complaint);
    }

    public static void write(Path file, Object keyOrCertificate) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(
                    keyOrCertificate instanceof PrivateKey key ? new JcaPKCS8Generator(key, null) : keyOrCertificate);
        }
        WholeFile.Contents contents = out -> out.write(text.toString().getBytes(StandardCharsets.US_ASCII));
        if (keyOrCertificate instanceof PrivateKey) {
            WholeFile.writePrivate(file, contents);
        } else {
            WholeFile.write(file, contents);
        }
    }
}
