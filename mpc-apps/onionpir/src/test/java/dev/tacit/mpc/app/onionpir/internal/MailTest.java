package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.onionpir.internal.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MailTest {
    @Test
    void aCodeGoesToTheMailServerOrElseToTheConsole() throws Exception {
        List<String> console = new ArrayList<>();
        new MailOptions().mailer(console::add).accept("alice@example.org", "12345678");
        assertThat(console).containsExactly("The code for alice@example.org is 12345678.");

        try (ServerSocket smtp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<List<String>> dialogue = CompletableFuture.supplyAsync(() -> serve(smtp));
            CommandLine.populateCommand(
                            new MailOptions(),
                            "--smtp",
                            "127.0.0.1:" + smtp.getLocalPort(),
                            "--mail-from",
                            "codes@example.org")
                    .mailer(console::add)
                    .accept("bob@example.org", "87654321");
            assertThat(dialogue.get())
                    .contains("MAIL FROM:<codes@example.org>", "RCPT TO:<bob@example.org>")
                    .anyMatch(line -> line.startsWith("Your code is 87654321."));
        }
        assertThat(console).hasSize(1);
    }

    private static List<String> serve(ServerSocket smtp) {
        List<String> lines = new ArrayList<>();
        try (Socket client = smtp.accept()) {
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
            client.getOutputStream().write(Wire.bytes("220 ready\r\n"));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (!lines.contains("DATA") || lines.contains(".") || line.equals(".")) {
                    client.getOutputStream()
                            .write(Wire.bytes(
                                    line.equals("DATA")
                                            ? "354 go on\r\n"
                                            : line.equals("QUIT") ? "221 bye\r\n" : "250 ok\r\n"));
                }
                lines.add(line);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }
}
