package bulti.ui.page;

import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.StageStatus;
import bulti.ui.finding.Findings;
import org.jspecify.annotations.Nullable;

/**
 * What a page is drawn from, and for whom. The caller holds the status's lock.
 *
 * @param base what the live pages' addresses begin with; null in a report, which links by anchor
 * @param showsKeys whether the viewer may see users' keys
 */
public record View(
    ApplicationStatus status, Findings findings, @Nullable String base, boolean showsKeys) {

  boolean isLive() {
    return base != null;
  }

  boolean isProxied() {
    return isLive() && !status.start().webProxies().isEmpty();
  }

  /** The address of a page, whose path is such as {@code stages/3/0}. */
  String linkTo(String path) {
    return base == null ? "#" + anchorOf(path) : base + "/" + path;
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
