package bulti.driver;

import bulti.core.plan.CallSite;
import java.util.Map;

/**
 * Who asks for a job.
 *
 * @param properties the local properties of the asking thread
 */
public record Origin(CallSite site, Map<String, String> properties) {
  public static final String GROUP = "spark.jobGroup.id";
  public static final String DESCRIPTION = "spark.job.description";
  public static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";
  public static final String POOL = "spark.scheduler.pool";

  /** Comma-separated. */
  public static final String TAGS = "spark.job.tags";

  public Origin {
    properties = Map.copyOf(properties);
  }
}
