package bulti.driver.supply;

import bulti.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Found by {@link java.util.ServiceLoader} for a master that is not local. */
public interface ExecutorSupplyProvider {
  /** A supply for these settings' master and deploy mode, or null if they are another's. */
  @Nullable ExecutorSupply supplyFor(Settings settings);
}
