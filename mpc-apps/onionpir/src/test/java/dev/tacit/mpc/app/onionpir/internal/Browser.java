package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Headless Chromium, driven by the WebDriver protocol. It can resolve no name, so it reaches nothing but loopback. */
final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String base;

    Browser(Path profile) throws IOException, InterruptedException {
        List<String> arguments = List.of(
                "--headless=new",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + profile);
        Map<String, Object> chromium =
                Map.of("binary", Prerequisites.program("chromium").toString(), "args", arguments);
        driver = new ProcessBuilder(Prerequisites.program("chromedriver").toString(), "--port=0")
                .redirectErrorStream(true)
                .start();
        String started = driver.inputReader()
                .lines()
                .filter(line -> line.contains("started successfully"))
                .findFirst()
                .orElseThrow();
        base = "http://127.0.0.1:" + started.replaceAll("\\D", "") + "/session";
        base += "/"
                + call(
                                "POST",
                                "",
                                Map.of(
                                        "capabilities",
                                        Map.of(
                                                "alwaysMatch",
                                                Map.of(
                                                        "goog:chromeOptions",
                                                        chromium,
                                                        "timeouts",
                                                        Map.of("implicit", 90_000)))))
                        .get("sessionId")
                        .asText();
    }

    /** Returns the handle of a new window on a page. */
    String open(String url, int width, int height) throws IOException, InterruptedException {
        String window = call("POST", "/window/new", Map.of("type", "window"))
                .get("handle")
                .asText();
        use(window);
        call(
                "POST",
                "/goog/cdp/execute",
                Map.of(
                        "cmd",
                        "Emulation.setDeviceMetricsOverride",
                        "params",
                        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 500)));
        call("POST", "/url", Map.of("url", url));
        return window;
    }

    void use(String window) throws IOException, InterruptedException {
        call("POST", "/window", Map.of("handle", window));
    }

    /** Waits for an element that no hidden one contains, and returns its path. */
    String find(String xpath) throws IOException, InterruptedException {
        return "/element/"
                + call(
                                "POST",
                                "/element",
                                Map.of("using", "xpath", "value", xpath + "[not(ancestor-or-self::*[@hidden])]"))
                        .elements()
                        .next()
                        .asText();
    }

    void click(String xpath) throws IOException, InterruptedException {
        call("POST", find(xpath) + "/click", Map.of());
    }

    /** Types into a field and presses Enter. */
    void enter(String id, String text) throws IOException, InterruptedException {
        call("POST", find("//*[@id='" + id + "']") + "/value", Map.of("text", text + "\ue007"));
    }

    String visibleText() throws IOException, InterruptedException {
        return call("GET", find("//body") + "/text", null).asText();
    }

    void screenshot(Path file) throws IOException, InterruptedException {
        Files.createDirectories(file.getParent());
        Files.write(
                file,
                Base64.getDecoder().decode(call("GET", "/screenshot", null).asText()));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try {
            call("DELETE", "", null);
        } finally {
            driver.destroy();
            driver.waitFor();
        }
    }

    private JsonNode call(String method, String path, Object body) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create(base + path))
                        .method(
                                method,
                                body == null
                                        ? HttpRequest.BodyPublishers.noBody()
                                        : HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode())
                .as("%s %s: %s", path, body, response.body())
                .isEqualTo(200);
        return JSON.readTree(response.body()).get("value");
    }
}
