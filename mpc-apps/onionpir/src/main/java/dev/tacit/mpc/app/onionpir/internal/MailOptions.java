package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.onionpir.internal.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How codes reach users. */
final class MailOptions {
    private static final int SUBMISSION_PORT = 587;
    private static final int IMPLICIT_TLS_PORT = 465;
    private static final String TIMEOUT_MILLIS = "20000";

    @Option(
            names = "--smtp",
            paramLabel = "HOST[:PORT]",
            description =
                    "Mail codes through this server, with TLS unless it is on loopback. Default: print them here.")
    private @Nullable String server;

    @Option(names = "--mail-from", paramLabel = "ADDRESS", description = "The sender of those mails.")
    private @Nullable String from;

    @Option(
            names = "--smtp-login",
            paramLabel = "FILE",
            description = "Two lines: the user and the password for that server.")
    private @Nullable Path login;

    /** Returns what takes an address and its code. */
    BiConsumer<String, String> mailer(Consumer<String> console) throws IOException {
        if (server == null) {
            checkArgument(from == null && login == null, "--mail-from and --smtp-login go with --smtp");
            return (address, code) -> console.accept("The code for " + address + " is " + code + ".");
        }
        checkArgument(from != null, "--smtp needs --mail-from");
        String sender = Address.of(from);
        List<String> credentials = login == null
                ? List.of()
                : InputFile.readText(login, 1)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList();
        checkArgument(
                login == null || credentials.size() == 2, "%s: needs two lines, the user and the password", login);
        Session session = Session.getInstance(
                properties(HostAndPort.fromString(server).withDefaultPort(SUBMISSION_PORT), sender));
        return (address, code) -> {
            try {
                MimeMessage mail = new MimeMessage(session);
                mail.setFrom(new InternetAddress(sender, true));
                mail.setRecipient(Message.RecipientType.TO, new InternetAddress(address, true));
                mail.setSubject("Your OnionPIR code");
                mail.setText(
                        "Your code is " + code
                                + ". It is good for 30 minutes.\n\nIf you did not ask for it, ignore this mail.\n",
                        "UTF-8");
                if (credentials.isEmpty()) {
                    Transport.send(mail);
                } else {
                    Transport.send(mail, credentials.get(0).strip(), credentials.get(1));
                }
            } catch (MessagingException e) {
                console.accept("A code could not be mailed: " + e.getMessage());
                throw new IllegalArgumentException(
                        "the code could not be mailed; check the address, or try again later", e);
            }
        };
    }

    private static Properties properties(HostAndPort server, String sender) {
        String host = server.getHost();
        boolean loopback = host.equals("localhost")
                || InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress();
        Properties properties = new Properties();
        properties.putAll(ImmutableMap.<String, String>builder()
                .put("mail.from", sender)
                .put("mail.smtp.localhost", sender.substring(sender.indexOf('@') + 1))
                .put("mail.smtp.host", host)
                .put("mail.smtp.port", Integer.toString(server.getPort()))
                .put(
                        server.getPort() == IMPLICIT_TLS_PORT ? "mail.smtp.ssl.enable" : "mail.smtp.starttls.required",
                        Boolean.toString(!loopback))
                .put("mail.smtp.ssl.checkserveridentity", "true")
                .put("mail.smtp.connectiontimeout", TIMEOUT_MILLIS)
                .put("mail.smtp.timeout", TIMEOUT_MILLIS)
                .buildOrThrow());
        return properties;
    }
}
