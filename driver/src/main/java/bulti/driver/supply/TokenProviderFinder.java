package bulti.driver.supply;

import bulti.core.settings.Settings;
import java.util.List;

/** Finds the token providers that an application's jars bring. It is loaded as a service. */
public interface TokenProviderFinder {
  List<TokenProvider> providersIn(ClassLoader application, Settings settings);
}
