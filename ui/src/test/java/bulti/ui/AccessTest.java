package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bulti.core.message.ThreadStack;
import bulti.core.settings.Settings;
import bulti.driver.ListenerRegistry;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Listener;
import bulti.driver.status.ApplicationStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The proxy is at one loopback address and a stranger at another. */
@Timeout(240)
class AccessTest {
  private static final String PROXY = "127.0.0.8";
  private static final String STRANGER = "127.0.0.9";
  private static final String BASE = "http://" + PROXY + ":8088/proxy/application_1_2";

  private static final String TOKEN = "0123456789abcdef";

  private List<String> proxies = List.of(BASE);
  private ApplicationStatus status;
  private String webAddress;

  private void start(String master, String... pairs) throws IOException {
    Settings settings =
        new Settings(
            Map.of("spark.master", master, "spark.driver.host", "127.0.0.1", "spark.ui.port", "0"));
    for (int index = 0; index < pairs.length; index += 2) {
      settings = settings.with(pairs[index], pairs[index + 1]);
    }
    status = new ApplicationStatus(settings, System::currentTimeMillis);
    new UiListeners().register(settings, new Registry());
    new Script(status, settings, proxies.toArray(String[]::new)).skewedJob(0);
  }

  @AfterEach
  void stop() {
    status.close();
  }

  private int port() {
    return URI.create(webAddress).getPort();
  }

  private String ask(String from, String line, String... headers) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), port(), InetAddress.getByName(from), 0)) {
      String head = Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining());
      socket
          .getOutputStream()
          .write((line + " HTTP/1.1\r\n" + head + "\r\n").getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private String pageFor(String user) throws IOException {
    return ask(PROXY, "GET /", "Cookie: proxy-user=" + user);
  }

  @Test
  void nameFromTheProxysMachineShowsNoKeys() throws IOException {
    start("yarn", "spark.ui.view.acls", "bob", "spark.admin.acls", "cy");
    for (String user : List.of("ann", "bob", "cy", "dr.who")) {
      assertThat(pageFor(user))
          .startsWith("HTTP/1.1 200")
          .contains("Skew", "href=\"/proxy/application_1_2/stages\"", "--status application_1_2")
          .doesNotContain("secret-key");
    }
    assertThat(ask(PROXY, "GET /stages/0/0")).contains("Skew").doesNotContain("secret-key");
  }

  @Test
  void keysAreShownToAllIfAllAreViewers() throws IOException {
    start("yarn", "spark.acls.enable", "true", "spark.ui.view.acls", "*");
    assertThat(pageFor("dr.who")).contains("secret-key");
  }

  @Test
  void privateLinkShowsKeysAndIsShownNowhere() throws IOException {
    start("yarn", "spark.acls.enable", "true", "spark.bulti.ui.token", TOKEN);
    String link = "/private/" + TOKEN;
    assertThat(ask(STRANGER, "GET " + link + "/"))
        .contains("secret-key", "href=\"" + link + "/stages\"");
    assertThat(ask(STRANGER, "GET " + link + "/stages/0/0?follow=1")).contains("secret-key");
    assertThat(ask(STRANGER, "GET " + link.replace('9', '8') + "/")).startsWith("HTTP/1.1 302");
    assertThat(ask(STRANGER, "GET /private/")).startsWith("HTTP/1.1 302");
    for (String page : List.of("environment", "api/v1/applications/application_1_2/environment")) {
      assertThat(ask(PROXY, "GET /" + page, "Cookie: proxy-user=ann"))
          .contains("spark.bulti.ui.token")
          .doesNotContain(TOKEN);
    }
  }

  @Test
  void viewersAccountOnTheDriversMachineNeedsNoProxy() throws IOException {
    start("yarn", "spark.ui.view.acls", System.getProperty("user.name"));
    assertThat(ask(STRANGER, "GET /")).contains("secret-key");
    assertThat(ask(STRANGER, "GET /", "Host: pages.example")).startsWith("HTTP/1.1 302");
    // The proxy may run under that account too, and speaks for others.
    assertThat(pageFor("dr.who")).doesNotContain("secret-key");
  }

  @Test
  void visitorIsSentToAProxyThatIsUp() throws IOException {
    InetAddress host = InetAddress.getByName(PROXY);
    try (ServerSocket up = new ServerSocket(0, 5, host)) {
      ServerSocket down = new ServerSocket(0, 5, host);
      down.close();
      proxies =
          Stream.of(down, up)
              .map(
                  proxy ->
                      "http://" + PROXY + ":" + proxy.getLocalPort() + "/proxy/application_1_2")
              .toList();
      start("yarn");
      assertThat(ask(STRANGER, "GET /stages")).contains("location: " + proxies.get(1) + "/stages");
    }
  }

  private String askAsAnotherAccount(String path) throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "Only root can act as another.");
    String visit =
        "exec 3<>/dev/tcp/127.0.0.1/$0; printf 'GET %s HTTP/1.1\\r\\n\\r\\n' \"$1\" >&3; cat <&3";
    Process visitor =
        new ProcessBuilder(
                "setpriv", "--reuid=nobody", "bash", "-c", visit, Integer.toString(port()), path)
            .redirectErrorStream(true)
            .start();
    return new String(visitor.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void anotherAccountIsRefusedTheLocalPages() throws IOException {
    start("local");
    assertThat(askAsAnotherAccount("/")).startsWith("HTTP/1.1 403");
    assertThat(askAsAnotherAccount("/api/v1/applications")).startsWith("HTTP/1.1 403");
  }

  @Test
  void listedAccountSeesTheLocalPagesWithKeys() throws IOException {
    start("local", "spark.ui.view.acls", "nobody");
    assertThat(askAsAnotherAccount("/")).contains("secret-key");
  }

  @Test
  void anotherAccountSeesNoKeysEvenWithTheListsOff() throws IOException {
    start("local", "spark.acls.enable", "false");
    assertThat(askAsAnotherAccount("/")).contains("Skew").doesNotContain("secret-key");
  }

  @Test
  void cookieIsBelievedOnlyFromTheProxy() throws IOException {
    start("yarn");
    assertThat(ask(STRANGER, "GET /jobs/0?follow=1", "Cookie: proxy-user=ann"))
        .startsWith("HTTP/1.1 302")
        .contains("location: " + BASE + "/jobs/0?follow=1")
        .doesNotContain("secret-key");
  }

  @Test
  void enforcedListsRefuseEveryoneElse() throws IOException {
    start("yarn", "spark.acls.enable", "true", "spark.ui.view.acls", "bob");
    assertThat(pageFor("bob")).startsWith("HTTP/1.1 200");
    assertThat(pageFor("eve")).startsWith("HTTP/1.1 403");
    assertThat(ask(PROXY, "GET /api/v1/applications")).startsWith("HTTP/1.1 403");
  }

  @Test
  void memberOfAListedGroupIsAViewer() throws IOException {
    UserGroupInformation self = UserGroupInformation.getCurrentUser();
    start(
        "yarn",
        "spark.acls.enable",
        "true",
        "spark.ui.view.acls.groups",
        self.getPrimaryGroupName());
    assertThat(pageFor(self.getShortUserName())).startsWith("HTTP/1.1 200");
    assertThat(pageFor("no-such-user")).startsWith("HTTP/1.1 403");
  }

  @Test
  void localPagesAreForLocalhostAlone() throws IOException {
    start("local");
    assertThat(ask("127.0.0.1", "GET /", "Host: localhost:9")).contains("secret-key");
    assertThat(ask("127.0.0.1", "GET /", "Host: pages.example")).startsWith("HTTP/1.1 403");
  }

  @Test
  void pagesAreReadOnlyAndSurviveMalformedRequests() throws IOException {
    start("local");
    assertThat(ask("127.0.0.1", "POST /jobs/0")).startsWith("HTTP/1.1 405");
    assertThat(ask("127.0.0.1", "GET /%zz")).startsWith("HTTP/1.1 400");
    assertThat(ask("127.0.0.1", "nonsense")).startsWith("HTTP/1.1 400");
    assertThat(ask("127.0.0.1", "GET /jobs/77")).startsWith("HTTP/1.1 404");
    assertThat(ask("127.0.0.1", "HEAD /jobs/")).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n");
    assertThat(ask("127.0.0.1", "GET /executors"))
        .contains("http://host/stdout")
        .doesNotContain("javascript:");
  }

  @Test
  void busyPortIsPassedOver() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      start("local", "spark.ui.port", Integer.toString(busy.getLocalPort()));
      assertThat(port()).isNotEqualTo(busy.getLocalPort());
      assertThat(ask("127.0.0.1", "GET /")).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void pagesCanBeTurnedOff() throws IOException {
    start("local", "spark.ui.enabled", "false");
    assertThat(webAddress).isNull();
  }

  private final class Registry implements ListenerRegistry {
    @Override
    public ApplicationStatus status() {
      return status;
    }

    @Override
    public void add(Listener listener) {
      status.observe(listener);
    }

    @Override
    public void remove(Listener listener) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<?> visit(Consumer<Listener> action) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<ThreadStack> threadsOf(String executor) {
      return List.of();
    }

    @Override
    public List<AccumulatorValue> namedAccumulators() {
      return List.of();
    }

    @Override
    public void announceSummary(String text) {}

    @Override
    public void onJobReturn(Runnable action) {}

    @Override
    public void announceWebAddress(String address) {
      webAddress = address;
    }

    @Override
    public void stopApplication(int exitCode) {}
  }
}
