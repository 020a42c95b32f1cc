package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("long")
class ChatPageTest {
    private static final String MARKUP = "<b>bold?</b> & <img src=x onerror=alert(1)>";
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");

    @TempDir
    Path directory;

    private final Map<String, String> codes = new ConcurrentHashMap<>();
    private LocalService service;
    private StandInProxy proxy;

    @BeforeEach
    void start() throws IOException {
        service = new LocalService(
                new ControlServer.Settings(directory.resolve("control"), codes::put, 2, 60, Duration.ofMillis(300)),
                Options.defaults(),
                Clock.systemUTC());
        proxy = new StandInProxy(() -> service.control().address());
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
        service.close();
    }

    @Test
    void twoUsersRegisterFindEachOtherAndChatInChromium() throws Exception {
        try (Browser browser = new Browser(directory.resolve("profile"));
                Mailbox alice = open("alice", Messaging.Route.socks(proxy.address()));
                Mailbox bob = open("bob", Messaging.Route.insecureDirect());
                ChatPage alicesPage = new ChatPage(alice, 0, "");
                ChatPage bobsPage = new ChatPage(bob, 0, ClientCommand.DIRECT)) {
            String laptop = browser.open(alicesPage.url(), 1000, 560);
            register(browser, "alice@example.org");
            String phone = browser.open(bobsPage.url(), 390, 740);
            register(browser, "bob@example.org");

            browser.use(laptop);
            browser.enter("contact", "Bob@Example.org");
            browser.find("//*[@id='them'][.='bob@example.org']");
            browser.enter("text", "Lunch at noon?");
            browser.find("//li[p='Lunch at noon?']/small[contains(., 'Waiting')]");

            browser.use(phone);
            browser.find("//button[.='Accept']");
            browser.screenshot(SCREENSHOTS.resolve("request.png"));
            browser.click("//button[.='Accept']");
            browser.find("//p[.='Lunch at noon?']");
            browser.enter("text", "Gladly. The usual place, by the river?");

            browser.use(laptop);
            browser.find("//li[p='Lunch at noon?']/small[contains(., 'Delivered')]");
            browser.find("//p[starts-with(., 'Gladly.')]");
            browser.enter("text", "Yes. See you there!");
            browser.find("//li[p='Yes. See you there!']/small[contains(., 'Delivered')]");
            browser.screenshot(SCREENSHOTS.resolve("laptop.png"));
            assertThat(browser.visibleText())
                    .doesNotContain(alice.view().key(), bob.view().key(), "Not anonymous");
            browser.click("//summary[.='Show key']");
            assertThat(browser.visibleText()).contains(bob.view().key());
            browser.enter("text", MARKUP);

            browser.use(phone);
            browser.find("//p[.='" + MARKUP + "'][not(*)]");
            browser.screenshot(SCREENSHOTS.resolve("phone.png"));
            assertThat(browser.visibleText()).contains(ClientCommand.DIRECT);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POST, HERE, http://HERE, TOKEN, 200",
        "POST, HERE, http://HERE, wrong, 403",
        "POST, HERE, http://example.org, TOKEN, 403",
        "POST, example.org, http://example.org, TOKEN, 403",
        "GET, HERE, http://HERE, TOKEN, 403"
    })
    void onlyThePageItselfCanDriveTheClient(String method, String host, String origin, String token, int status)
            throws IOException {
        try (Mailbox alice = open("alice", Messaging.Route.socks(proxy.address()));
                ChatPage page = new ChatPage(alice, 0, "")) {
            URI url = URI.create(page.url());
            String body = "{\"address\":\"alice@example.org\"}";
            String request = String.join(
                    "\r\n",
                    method + " /register HTTP/1.1",
                    "Host: " + host,
                    "Origin: " + origin,
                    "X-Token: " + token,
                    "Connection: close",
                    "Content-Length: " + body.length(),
                    "",
                    body);
            try (Socket socket = new Socket(url.getHost(), url.getPort())) {
                socket.getOutputStream()
                        .write(Wire.bytes(
                                request.replace("HERE", url.getAuthority()).replace("TOKEN", url.getFragment())));
                assertThat(Wire.text(socket.getInputStream().readNBytes(12))).isEqualTo("HTTP/1.1 " + status);
            }
            assertThat(codes).hasSize(status == 200 ? 1 : 0);
        }
    }

    private void register(Browser browser, String address) throws IOException, InterruptedException {
        browser.enter("address", address);
        browser.find("//*[@id='code']");
        browser.screenshot(SCREENSHOTS.resolve("register.png"));
        browser.enter("code", codes.get(address));
        browser.find("//*[@id='me'][.='" + address + "']");
    }

    private Mailbox open(String name, Messaging.Route route) throws IOException {
        return ClientCommand.open(new Messaging.Settings(
                directory.resolve(name),
                service.network(),
                route,
                Duration.ofSeconds(1),
                Duration.ofMillis(400),
                Options.defaults()));
    }
}
