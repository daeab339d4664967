package bulti.io.store;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * How an HDFS client waits for the NameNode to hear of a file's last block. By default it sleeps
 * 400 ms at once. Bulti's pair of values starts shorter and adds up to as much patience, but only
 * as a pair: so it is used only while nobody has chosen either.
 */
public final class CloseRetries {
  private static final String SOURCE = "Bulti's defaults";
  private static final Map<String, String> QUICK =
      Map.of(
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "6",
          "dfs.client.block.write.locateFollowingBlock.retries", "11");

  private CloseRetries() {}

  /** Sets Bulti's pair, unless the site or the job has set one of the two. */
  public static void shorten(Configuration configuration) {
    if (!isChosen(configuration)) {
      QUICK.forEach((key, value) -> configuration.set(key, value, SOURCE));
    }
  }

  /** Withdraws what is left of Bulti's pair if the program has since set one of the two. */
  static void giveWay(Configuration configuration) {
    if (isChosen(configuration)) {
      for (String key : QUICK.keySet()) {
        if (PropertySources.of(configuration, key).equals(SOURCE)) {
          configuration.unset(key);
        }
      }
    }
  }

  private static boolean isChosen(Configuration configuration) {
    for (String key : QUICK.keySet()) {
      if (configuration.get(key) != null
          && !PropertySources.of(configuration, key).equals(SOURCE)
          && !PropertySources.isDefault(configuration, key)) {
        return true;
      }
    }
    return false;
  }
}
