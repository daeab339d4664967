package bulti.driver.remote;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupplyProvider;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Offers the master {@code local-cluster[EXECUTORS,CORES,MEBIBYTES]}. */
public final class LocalClusterProvider implements ExecutorSupplyProvider {
  private static final String COUNT = "\\s*([1-9]\\d{0,6})\\s*";
  private static final Pattern MASTER =
      Pattern.compile("local-cluster\\[" + COUNT + "," + COUNT + "," + COUNT + "]");

  @Override
  public @Nullable ExecutorSupply supplyFor(Settings settings) {
    String master = settings.get(CoreSettings.MASTER);
    if (!master.startsWith("local-cluster")) {
      return null;
    }
    Matcher shape = MASTER.matcher(master);
    if (!shape.matches()) {
      throw new IllegalArgumentException(
          "The master '"
              + master
              + "' is not of the form local-cluster[EXECUTORS,CORES,MEBIBYTES], such as local-cluster[2,1,1024].");
    }
    return new LocalCluster(
        Integer.parseInt(shape.group(1)),
        Integer.parseInt(shape.group(2)),
        Integer.parseInt(shape.group(3)));
  }
}
