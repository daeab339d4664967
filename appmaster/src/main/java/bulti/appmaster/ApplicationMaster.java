package bulti.appmaster;

import bulti.appmaster.containers.ApplicationAttempt;
import bulti.appmaster.launch.LaunchPlan;
import bulti.core.log.Log;

/** The entry point of an application's first container. Its exit codes are Spark's. */
public final class ApplicationMaster {
  static final int SUCCESS = 0;
  static final int UNCAUGHT_EXCEPTION = 10;
  static final int HEARTBEAT_FAILURE = 12;
  static final int USER_EXCEPTION = 15;
  static final int DRIVER_LOST = 17;

  private ApplicationMaster() {}

  /** Takes the size and the time of the configuration's archive. */
  public static void main(String[] arguments) {
    int code = UNCAUGHT_EXCEPTION;
    try {
      LaunchPlan plan =
          LaunchPlan.read().withArchive(Long.parseLong(arguments[0]), Long.parseLong(arguments[1]));
      if (plan.driver() instanceof LaunchPlan.Remote driver) {
        code = ClientModeMaster.run(plan, driver);
      } else if (plan.driver() instanceof LaunchPlan.Hosted main) {
        code = new ClusterModeMaster(ApplicationAttempt.here(plan), main).run();
      }
    } catch (Throwable e) {
      Log.of(ApplicationMaster.class).error("The ApplicationMaster failed.", e);
    } finally {
      System.exit(code);
    }
  }
}
