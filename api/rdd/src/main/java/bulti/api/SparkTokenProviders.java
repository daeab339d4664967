package bulti.api;

import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.driver.supply.TokenProvider;
import bulti.driver.supply.TokenProviderFinder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.spark.SparkConf;
import org.apache.spark.security.HadoopDelegationTokenProvider;
import scala.Option;

/** Finds the providers that were written for Spark. */
public final class SparkTokenProviders implements TokenProviderFinder {
  /** A service loader goes on after a failure, but does not promise to get past it. */
  private static final int MOST_FAILURES = 20;

  @Override
  public List<TokenProvider> providersIn(ClassLoader application, Settings settings) {
    List<TokenProvider> found = new ArrayList<>();
    Iterator<HadoopDelegationTokenProvider> listed =
        ServiceLoader.load(HadoopDelegationTokenProvider.class, application).iterator();
    for (int failures = 0; failures < MOST_FAILURES; failures++) {
      try {
        listed.forEachRemaining(provider -> found.add(new Adapter(provider, settings)));
        break;
      } catch (ServiceConfigurationError | LinkageError e) {
        Log.of(SparkTokenProviders.class)
            .warn("A provider of delegation tokens cannot be loaded, and is left out: " + e);
      }
    }
    return found;
  }

  private record Adapter(HadoopDelegationTokenProvider provider, Settings settings)
      implements TokenProvider {
    @Override
    public String name() {
      return provider.serviceName();
    }

    @Override
    public OptionalLong obtain(Configuration configuration, Credentials credentials) {
      SparkConf conf = new SparkConf(false);
      settings.values().forEach(conf::set);
      if (!provider.delegationTokensRequired(conf, configuration)) {
        return OptionalLong.empty();
      }
      Option<Object> due = provider.obtainDelegationTokens(configuration, conf, credentials);
      return due.isEmpty()
          ? OptionalLong.empty()
          : OptionalLong.of(((Number) due.get()).longValue());
    }
  }
}
