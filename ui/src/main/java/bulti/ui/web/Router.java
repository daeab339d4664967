package bulti.ui.web;

import bulti.core.message.ThreadStack;
import bulti.driver.event.Event;
import bulti.driver.remote.PrivateLink;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.finding.Findings;
import bulti.ui.page.Site;
import bulti.ui.page.View;
import bulti.ui.rest.RestApi;
import bulti.ui.rest.RestException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Decides whether a request is answered, and with what. */
final class Router {
  private static final String REST = "api/v1/";
  private static final Pattern THREADS =
      Pattern.compile("(?:.*/)?executors/([\\w-]{1,40})/threads");
  private static final Pattern TARGET = Pattern.compile("/[!-~]*");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])");
  private static final Reply NO_VIEWER =
      Reply.text(
          403,
          "You are not among this application's viewers (spark.ui.view.acls). On YARN its owner gets a private link from spark-submit --status.");

  private final ApplicationStatus status;
  private final Findings findings;
  private final Function<String, List<ThreadStack>> threads;
  private final String host;
  private final boolean proxied;

  Router(
      ApplicationStatus status,
      Findings findings,
      Function<String, List<ThreadStack>> threads,
      String host,
      boolean proxied) {
    this.threads = threads;
    this.host = host;
    this.status = status;
    this.findings = findings;
    this.proxied = proxied;
  }

  Reply route(HttpRequest request, InetSocketAddress from, InetSocketAddress to) {
    if (request.decoderResult().isFailure() || !TARGET.matcher(request.uri()).matches()) {
      return Reply.text(400, "The request is malformed.");
    }
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      return new Reply(405, Map.of("allow", "GET, HEAD"), "");
    }
    Event.ApplicationStarted start;
    synchronized (status) {
      start = status.start();
    }
    if (proxied && start.webProxies().isEmpty()) {
      return Reply.text(503, "The application is starting. Try again in a moment.");
    }
    Optional<String> link =
        PrivateLink.path(start.settings()).filter(path -> isBelow(request, path));
    if (link.isPresent()) {
      return answer(request.uri().substring(link.get().length()), link.get(), true);
    }
    Viewers viewers =
        new Viewers(start.settings(), proxied ? start.user() : System.getProperty("user.name"));
    Optional<URI> proxy =
        proxied ? Proxies.at(from.getAddress(), start.webProxies()) : Optional.empty();
    if (proxy.isPresent()) {
      return routeFromProxy(request, proxy.get(), viewers);
    }
    Optional<String> account =
        namesThisHost(request) ? LocalAccounts.of(from, to) : Optional.empty();
    boolean listed = account.filter(viewers::includes).isPresent();
    if (proxied && !listed) {
      return Reply.redirect(Proxies.live(start.webProxies()) + request.uri());
    }
    if (!namesThisHost(request)) {
      return Reply.text(403, "In local mode these pages are served to localhost alone.");
    }
    listed |= viewers.areEveryone();
    return listed || !viewers.areEnforced(account.isPresent())
        ? answer(request.uri(), "", listed)
        : NO_VIEWER;
  }

  /**
   * Every account on the proxy's machine can send what the proxy sends, and the proxy logs each
   * address that it fetches. So the name that it gives opens the pages, but not users' keys.
   */
  private Reply routeFromProxy(HttpRequest request, URI proxy, Viewers viewers) {
    String user = userOf(request);
    return viewers.areEveryone()
            || !viewers.areEnforced(UserGroupInformation.isSecurityEnabled())
            || (user != null && viewers.includes(user))
        ? answer(request.uri(), proxy.getRawPath(), viewers.areEveryone())
        : NO_VIEWER;
  }

  private static boolean isBelow(HttpRequest request, String secretPath) {
    String start =
        request.uri().substring(0, Math.min(request.uri().length(), secretPath.length()));
    return MessageDigest.isEqual(
        start.getBytes(StandardCharsets.US_ASCII), secretPath.getBytes(StandardCharsets.US_ASCII));
  }

  /** Another name means that some web site has pointed its own at this machine. */
  private boolean namesThisHost(HttpRequest request) {
    String named = request.headers().get(HttpHeaderNames.HOST, host).replaceFirst(":[0-9]+$", "");
    return named.equalsIgnoreCase(host) || LOOPBACK.matcher(named).matches();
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

  private Reply answer(String uri, String base, boolean showsKeys) {
    QueryStringDecoder target = new QueryStringDecoder(uri);
    String path;
    Map<String, List<String>> query;
    try {
      path = target.path().replaceAll("^/+|(?<!/)/+$", "");
      query = target.parameters();
    } catch (IllegalArgumentException e) {
      return Reply.text(400, "The address is malformed.");
    }
    Matcher dump = THREADS.matcher(path);
    // An executor's answer may take seconds, for which the status must not be locked.
    List<ThreadStack> stacks = dump.matches() ? threads.apply(dump.group(1)) : List.of();
    synchronized (status) {
      if (path.startsWith(REST)) {
        try {
          return Reply.json(
              new RestApi(status, query, stacks).answer(path.substring(REST.length())));
        } catch (RestException e) {
          return Reply.text(e.status(), String.valueOf(e.getMessage()));
        }
      }
      Map<String, String> choices = new HashMap<>();
      query.forEach((name, values) -> choices.put(name, values.get(0)));
      Site site = new Site(new View(status, findings, base, showsKeys, choices));
      if (dump.matches()) {
        return Reply.html(stacks.isEmpty() ? 404 : 200, site.threads(dump.group(1), stacks));
      }
      return site.page(path)
          .map(page -> Reply.html(200, page))
          .orElseGet(() -> Reply.html(404, site.missing()));
    }
  }
}
