package bulti.ui.web;

import bulti.driver.event.Event;
import bulti.ui.finding.Findings;
import bulti.ui.page.Site;
import bulti.ui.page.View;
import bulti.ui.rest.RestApi;
import bulti.ui.rest.RestException;
import bulti.ui.status.ApplicationStatus;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a request is answered, and with what. */
final class Router {
  private static final String REST = "api/v1/";
  private static final Pattern TARGET = Pattern.compile("/[!-~]*");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])(:[0-9]+)?");

  private final ApplicationStatus status;
  private final Findings findings;
  private final boolean proxied;

  Router(ApplicationStatus status, Findings findings, boolean proxied) {
    this.status = status;
    this.findings = findings;
    this.proxied = proxied;
  }

  Reply route(HttpRequest request, InetAddress from) {
    if (request.decoderResult().isFailure() || !TARGET.matcher(request.uri()).matches()) {
      return Reply.text(400, "The request is malformed.");
    }
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      return new Reply(405, Map.of("allow", "GET, HEAD"), "");
    }
    if (proxied) {
      return routeOnCluster(request, from);
    }
    // Another name means that some web site has pointed its own at this machine.
    return LOOPBACK.matcher(request.headers().get(HttpHeaderNames.HOST, "localhost")).matches()
        ? answer(request, "", true)
        : Reply.text(403, "In local mode these pages are served to localhost alone.");
  }

  private Reply routeOnCluster(HttpRequest request, InetAddress from) {
    Event.ApplicationStarted start;
    synchronized (status) {
      start = status.start();
    }
    if (start.webProxies().isEmpty()) {
      return Reply.text(503, "The application is starting. Try again in a moment.");
    }
    Optional<URI> proxy = Proxies.at(from, start.webProxies());
    if (proxy.isEmpty()) {
      return Reply.redirect(start.webProxies().get(0) + request.uri());
    }
    Viewers viewers = new Viewers(start.settings(), start.user());
    String user = userOf(request);
    boolean listed = user != null && viewers.includes(user);
    return listed || !viewers.areEnforced()
        ? answer(request, proxy.get().getRawPath(), listed)
        : Reply.text(403, "You are not among this application's viewers (spark.ui.view.acls).");
  }

  private static @Nullable String userOf(HttpRequest request) {
    List<Cookie> named =
        request.headers().getAll(HttpHeaderNames.COOKIE).stream()
            .flatMap(header -> ServerCookieDecoder.LAX.decodeAll(header).stream())
            .filter(cookie -> cookie.name().equals("proxy-user"))
            .toList();
    try {
      return named.size() == 1
          ? URLDecoder.decode(named.get(0).value(), StandardCharsets.UTF_8)
          : null;
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  private Reply answer(HttpRequest request, String base, boolean showsKeys) {
    QueryStringDecoder target = new QueryStringDecoder(request.uri());
    String path;
    Map<String, List<String>> query;
    try {
      path = target.path().replaceAll("^/+|(?<!/)/+$", "");
      query = target.parameters();
    } catch (IllegalArgumentException e) {
      return Reply.text(400, "The address is malformed.");
    }
    synchronized (status) {
      if (path.startsWith(REST)) {
        try {
          return Reply.json(new RestApi(status, query).answer(path.substring(REST.length())));
        } catch (RestException e) {
          return Reply.text(e.status(), String.valueOf(e.getMessage()));
        }
      }
      Map<String, String> choices = new HashMap<>();
      query.forEach((name, values) -> choices.put(name, values.get(0)));
      Site site = new Site(new View(status, findings, base, showsKeys));
      return site.page(path, choices)
          .map(page -> Reply.html(200, page))
          .orElseGet(() -> Reply.html(404, site.missing()));
    }
  }
}
