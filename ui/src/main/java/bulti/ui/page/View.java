package bulti.ui.page;

import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.StageStatus;
import bulti.ui.finding.Findings;
import io.netty.handler.codec.http.QueryStringEncoder;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a page is drawn from, and for whom. The caller holds the status's lock.
 *
 * @param base what the live pages' addresses begin with; null in a report, which links by anchor
 * @param showsKeys whether the viewer may see users' keys
 * @param query the parameters of the page's address
 */
public record View(
    ApplicationStatus status,
    Findings findings,
    @Nullable String base,
    boolean showsKeys,
    Map<String, String> query) {
  static final String FOLLOW = "follow";

  /** Whether the page reloads itself, as do those that it links to. */
  boolean isFollowing() {
    return isLive() && query.containsKey(FOLLOW);
  }

  boolean isLive() {
    return base != null;
  }

  boolean isProxied() {
    return isLive() && !status.start().webProxies().isEmpty();
  }

  /** The address of a page, whose path is such as {@code stages/3/0}. */
  String linkTo(String path) {
    return linkTo(path, Map.of(), isFollowing());
  }

  String linkTo(String path, Map<String, String> choices, boolean following) {
    if (base == null) {
      return "#" + anchorOf(path);
    }
    Map<String, String> parameters = new TreeMap<>(choices);
    parameters.remove(FOLLOW);
    QueryStringEncoder address = new QueryStringEncoder(base + "/" + path);
    parameters.forEach(address::addParam);
    if (following) {
      address.addParam(FOLLOW, "1");
    }
    return address.toString();
  }

  static String anchorOf(String path) {
    return path.replace('/', '-');
  }

  static String pathOf(StageStatus stage) {
    return "stages/" + stage.id() + "/" + stage.attempt();
  }

  long now() {
    return status.now();
  }
}
