package bulti.appmaster.security;

import bulti.appmaster.YarnSettings;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;

/**
 * Logs in from a keytab and gets new tokens whenever most of the last ones' life is over, so that
 * an application outlives any token.
 */
public final class TokenRenewer implements AutoCloseable {
  private static final Log LOG = Log.of(TokenRenewer.class);
  private static final long LONGEST_PAUSE_MILLIS = Duration.ofHours(12).toMillis();
  private static final long RETRY_MILLIS = Duration.ofSeconds(30).toMillis();

  /** Takes each new set of tokens. */
  public interface Recipient {
    void accept(byte[] credentials) throws IOException;
  }

  private final Settings settings;
  private final String keytab;
  private final Set<URI> fileSystems;
  private final Configuration configuration;
  private final Recipient recipient;
  private final CountDownLatch closed = new CountDownLatch(1);

  private TokenRenewer(
      Settings settings,
      String keytab,
      URI staging,
      Configuration configuration,
      Recipient recipient) {
    this.settings = settings;
    this.keytab = keytab;
    this.fileSystems = DelegationTokens.fileSystems(settings, configuration, staging);
    this.configuration = configuration;
    this.recipient = recipient;
  }

  /** Whether an application with these settings renews its tokens. */
  public static boolean isWanted(Settings settings) {
    return settings.isSet(YarnSettings.KEYTAB)
        && settings.get(YarnSettings.FETCH_TOKENS)
        && UserGroupInformation.isSecurityEnabled();
  }

  public static TokenRenewer start(
      Settings settings,
      String keytab,
      URI staging,
      Configuration configuration,
      Recipient recipient) {
    TokenRenewer renewer = new TokenRenewer(settings, keytab, staging, configuration, recipient);
    Thread thread = new Thread(renewer::run, "bulti-token-renewer");
    thread.setDaemon(true);
    thread.start();
    return renewer;
  }

  private void run() {
    long pause = 0;
    try {
      while (!closed.await(pause, TimeUnit.MILLISECONDS)) {
        try {
          pause = renew();
        } catch (IOException | RuntimeException e) {
          pause = pause == 0 ? RETRY_MILLIS : Math.min(RETRY_MILLIS, Math.max(1000, pause / 10));
          LOG.warn(
              "Could not get new delegation tokens. Trying again in " + pause / 1000 + " s.", e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns how many milliseconds these tokens will do for. */
  private long renew() throws IOException, InterruptedException {
    // A login of its own holds no token, and servers hand out tokens only for a Kerberos ticket.
    UserGroupInformation user =
        UserGroupInformation.loginUserFromKeytabAndReturnUGI(
            settings.get(YarnSettings.PRINCIPAL), keytab);
    Credentials credentials = new Credentials();
    long life =
        user.doAs(
            (PrivilegedExceptionAction<Long>)
                () -> {
                  DelegationTokens.fetch(
                      fileSystems, configuration, user.getShortUserName(), credentials);
                  // Renewing a token is the only way to learn when it expires.
                  long shortest = LONGEST_PAUSE_MILLIS;
                  for (Token<?> token : credentials.getAllTokens()) {
                    if (token.isManaged()) {
                      shortest =
                          Math.min(
                              shortest, token.renew(configuration) - System.currentTimeMillis());
                    }
                  }
                  return shortest;
                });
    recipient.accept(DelegationTokens.bytes(credentials));
    return Math.max(1000, (long) (life * settings.get(YarnSettings.RENEWAL_RATIO)));
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
