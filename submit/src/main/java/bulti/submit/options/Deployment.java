package bulti.submit.options;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;

/** Where the driver and the executors run. */
public enum Deployment {
  LOCAL,
  YARN_CLIENT,
  YARN_CLUSTER;

  public static Deployment of(Settings settings) {
    String master = settings.get(CoreSettings.MASTER);
    String mode = settings.get(CoreSettings.DEPLOY_MODE);
    if (settings.values().containsKey("spark.remote")) {
      throw new SubmitException("Bulti has no Spark Connect: give --master in place of --remote.");
    }
    if (!mode.equals("client") && !mode.equals("cluster")) {
      throw new SubmitException("--deploy-mode is client or cluster, not '" + mode + "'.");
    }
    if (master.equals("yarn")) {
      return mode.equals("client") ? YARN_CLIENT : YARN_CLUSTER;
    }
    if (master.equals("yarn-client") || master.equals("yarn-cluster")) {
      throw new SubmitException(
          "Write --master yarn --deploy-mode " + master.substring(5) + " for " + master + ".");
    }
    if (!master.matches("local(\\[(\\*|[0-9]+)(\\s*,\\s*[0-9]+)?])?|local-cluster\\[.*]")) {
      throw new SubmitException(
          "Bulti runs on the masters local, local[N], local[*], local[N,F] and yarn, not on '"
              + master
              + "'.");
    }
    if (mode.equals("cluster")) {
      throw new SubmitException("--deploy-mode cluster needs --master yarn, not " + master + ".");
    }
    return LOCAL;
  }
}
