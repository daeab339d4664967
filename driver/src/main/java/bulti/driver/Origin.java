package bulti.driver;

import bulti.core.plan.CallSite;
import bulti.driver.event.JobProperties;
import java.util.Map;

/**
 * Who asks for a job.
 *
 * @param properties the local properties of the asking thread
 */
public record Origin(CallSite site, Map<String, String> properties) {
  public static final String GROUP = JobProperties.GROUP;
  public static final String DESCRIPTION = "spark.job.description";
  public static final String INTERRUPT_ON_CANCEL = JobProperties.INTERRUPT_ON_CANCEL;
  public static final String POOL = JobProperties.POOL;

  /** Comma-separated. */
  public static final String TAGS = JobProperties.TAGS;

  public Origin {
    properties = Map.copyOf(properties);
  }
}
