package bulti.driver;

import bulti.core.plan.CallSite;
import bulti.driver.scheduler.ActionScope;
import java.util.Map;

/**
 * Who asks for a job.
 *
 * @param properties the local properties of the asking thread
 */
public record JobOrigin(CallSite site, Map<String, String> properties, ActionScope action) {
  public JobOrigin {
    properties = Map.copyOf(properties);
  }

  /** The origin of a new action. */
  public JobOrigin(CallSite site, Map<String, String> properties) {
    this(site, properties, ActionScope.ofAction());
  }

  public JobOrigin within(ActionScope other) {
    return new JobOrigin(site, properties, other);
  }
}
