package bulti.appmaster.security;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.log.Log;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.driver.supply.TokenProvider;
import bulti.driver.supply.TokenProviderFinder;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;

/** The file systems and other services for which an application's containers get tokens. */
public final class TokenSources {
  private static final Log LOG = Log.of(TokenSources.class);

  /** The beginnings of a provider's switch, the present one first. */
  private static final List<String> SWITCHES =
      List.of(
          "spark.security.credentials.",
          "spark.yarn.security.credentials.",
          "spark.yarn.security.tokens.");

  /** How long a token is trusted whose server does not say when it expires. */
  private static final Duration ASSUMED_LIFE = Duration.ofHours(1);

  /**
   * What one round of fetching has brought.
   *
   * @param expiry when the first token ends, in milliseconds since 1970
   * @param complete whether every source has answered
   */
  record Round(long expiry, boolean complete) {
    static final Round EMPTY = new Round(Long.MAX_VALUE, true);
    static final Round FAILED = new Round(Long.MAX_VALUE, false);

    Round and(Round other) {
      return new Round(Math.min(expiry, other.expiry), complete && other.complete);
    }
  }

  private final Settings settings;
  private final Configuration configuration;
  private final URI staging;

  /** Looks for providers, and for HBase's client, among the classes of {@code application}. */
  public TokenSources(
      Settings settings, Configuration cluster, URI staging, ClassLoader application) {
    this.settings = settings;
    this.staging = staging;
    configuration = new Configuration(cluster);
    configuration.setClassLoader(application);
  }

  /**
   * Adds the tokens with which the application starts, as the current user. A provider that fails
   * costs only a warning: its jar is often on the class path of jobs that never use its service.
   *
   * @param renewer the ResourceManager's principal
   */
  public void fetchFirst(String renewer, Credentials credentials) throws IOException {
    List<String> excluded =
        settings.get(YarnSettings.UNRENEWED_FILE_SYSTEMS).stream()
            .map(name -> hostOf(new Path(name).toUri()))
            .toList();
    for (URI uri : fileSystems()) {
      // The ResourceManager leaves a token without a renewer alone.
      fetch(uri, excluded.contains(hostOf(uri)) ? "" : renewer, credentials);
    }
    Round unused = askProviders(credentials);
  }

  /** Gets new tokens, as the current user, from each source that answers. */
  Round fetchAgain(Credentials credentials) throws IOException, InterruptedException {
    String renewer = UserGroupInformation.getCurrentUser().getShortUserName();
    Round round = Round.EMPTY;
    for (URI uri : fileSystems()) {
      try {
        fetch(uri, renewer, credentials);
      } catch (IOException | RuntimeException e) {
        LOG.warn("Could not get a new delegation token for " + uri + ".", e);
        round = round.and(Round.FAILED);
      }
    }
    for (Token<?> token : credentials.getAllTokens()) {
      round = round.and(new Round(expiryOf(token), true));
    }
    return round.and(askProviders(credentials));
  }

  /** The default file system, that of the staging folder, and each that the settings name. */
  private Set<URI> fileSystems() {
    if (!settings.get(YarnSettings.FETCH_TOKENS)) {
      return Set.of();
    }
    Set<URI> all = new LinkedHashSet<>(List.of(FileSystem.getDefaultUri(configuration), staging));
    List<String> named = new ArrayList<>(settings.get(YarnSettings.TOKEN_FILE_SYSTEMS));
    for (String key : List.of("spark.eventLog.dir", "spark.checkpoint.dir")) {
      named.addAll(settings.get(Setting.list(key)));
    }
    named.forEach(name -> all.add(new Path(name).toUri()));
    return all;
  }

  /** The authority serves, because a URI has no host if the name holds an underscore. */
  private static String hostOf(URI fileSystem) {
    return String.valueOf(fileSystem.getAuthority()).replaceFirst(":[0-9]+$", "");
  }

  private void fetch(URI fileSystem, String renewer, Credentials credentials) throws IOException {
    try (FileSystem files = FileSystem.newInstance(fileSystem, configuration)) {
      files.addDelegationTokens(renewer, credentials);
    }
  }

  /** Renewing a token is the only way to learn when it expires. */
  private long expiryOf(Token<?> token) throws InterruptedException {
    try {
      return token.isManaged() ? token.renew(configuration) : Long.MAX_VALUE;
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "The token for "
              + token.getService()
              + " cannot be renewed, so it is replaced early: "
              + e);
      return Math.min(System.currentTimeMillis() + ASSUMED_LIFE.toMillis(), latestEnd(token));
    }
  }

  private static long latestEnd(Token<?> token) {
    try {
      return token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier identifier
              && identifier.getMaxDate() > 0
          ? identifier.getMaxDate()
          : Long.MAX_VALUE;
    } catch (IOException ofAnUnknownKind) {
      return Long.MAX_VALUE;
    }
  }

  private Round askProviders(Credentials credentials) {
    ClassLoader application = configuration.getClassLoader();
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(application);
    try {
      List<TokenProvider> providers = new ArrayList<>(List.of(new HBaseTokens()));
      for (TokenProviderFinder finder :
          ServiceLoader.load(TokenProviderFinder.class, application)) {
        providers.addAll(finder.providersIn(application, settings));
      }
      Round round = Round.EMPTY;
      for (TokenProvider provider : providers) {
        if (isEnabled(provider.name())) {
          round = round.and(ask(provider, credentials));
        }
      }
      return round;
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  private boolean isEnabled(String provider) {
    return SWITCHES.stream()
        .map(start -> Setting.flag(start + provider + ".enabled", true))
        .filter(settings::isSet)
        .findFirst()
        .map(settings::get)
        .orElse(true);
  }

  private Round ask(TokenProvider provider, Credentials credentials) {
    try {
      return new Round(provider.obtain(configuration, credentials).orElse(Long.MAX_VALUE), true);
    } catch (Exception | LinkageError e) {
      LOG.warn(
          "Could not get a delegation token for "
              + provider.name()
              + ". If the application needs none, set "
              + SWITCHES.get(0)
              + provider.name()
              + ".enabled=false.",
          e);
      return Round.FAILED;
    }
  }
}
