package bulti.driver.event;

import bulti.core.settings.Units;
import java.util.Map;
import java.util.Set;

/** The local properties that Bulti itself reads. */
public final class JobProperties {
  public static final String GROUP = "spark.jobGroup.id";
  public static final String DESCRIPTION = "spark.job.description";
  public static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";
  public static final String POOL = "spark.scheduler.pool";

  /** Comma-separated. */
  public static final String TAGS = "spark.job.tags";

  private JobProperties() {}

  public static Set<String> tags(Map<String, String> properties) {
    return Set.copyOf(Units.list(properties.getOrDefault(TAGS, "")));
  }
}
