package bulti.appmaster.security;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Logs in from a keytab and gets new tokens whenever most of the last ones' life is over, so that
 * an application outlives any token.
 */
public final class TokenRenewer implements AutoCloseable {
  private static final Log LOG = Log.of(TokenRenewer.class);
  private static final long LONGEST_LIFE_MILLIS = Duration.ofHours(12).toMillis();
  private static final long SHORTEST_PAUSE_MILLIS = Duration.ofSeconds(1).toMillis();
  private static final long FIRST_RETRY_MILLIS = Duration.ofSeconds(30).toMillis();

  /** Takes each new set of tokens. */
  public interface Recipient {
    void accept(byte[] credentials) throws IOException;
  }

  private final Settings settings;
  private final String keytab;
  private final TokenSources sources;
  private final Recipient recipient;
  private final CountDownLatch closed = new CountDownLatch(1);

  /** How long the latest tokens will do for. It belongs to the thread. */
  private long usualPause = LONGEST_LIFE_MILLIS;

  private TokenRenewer(
      Settings settings, String keytab, TokenSources sources, Recipient recipient) {
    this.settings = settings;
    this.keytab = keytab;
    this.sources = sources;
    this.recipient = recipient;
  }

  /** Whether an application with these settings renews its tokens. */
  public static boolean isWanted(Settings settings) {
    return settings.isSet(YarnSettings.KEYTAB) && UserGroupInformation.isSecurityEnabled();
  }

  public static TokenRenewer start(
      Settings settings, String keytab, TokenSources sources, Recipient recipient) {
    TokenRenewer renewer = new TokenRenewer(settings, keytab, sources, recipient);
    Threads.startDaemon("bulti-token-renewer", renewer::run);
    return renewer;
  }

  private void run() {
    try {
      long pause;
      long retry = 0;
      do {
        // Each try gets all tokens anew, so a source that stays away is asked ever more seldom.
        retry = Math.min(usualPause / 10, Math.max(FIRST_RETRY_MILLIS, 2 * retry));
        if (renew()) {
          retry = 0;
          pause = usualPause;
        } else {
          pause = Math.min(retry, usualPause);
        }
      } while (!closed.await(Math.max(SHORTEST_PAUSE_MILLIS, pause), TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Hands on the tokens that can be had, and returns whether that was all. */
  private boolean renew() throws InterruptedException {
    try {
      // A login of its own holds no token, and servers hand out tokens only for a Kerberos ticket.
      UserGroupInformation user =
          UserGroupInformation.loginUserFromKeytabAndReturnUGI(
              settings.get(YarnSettings.PRINCIPAL), keytab);
      Credentials credentials = new Credentials();
      TokenSources.Round round =
          user.doAs(
              (PrivilegedExceptionAction<TokenSources.Round>)
                  () -> sources.fetchAgain(credentials));
      recipient.accept(DelegationTokens.bytes(credentials));
      long life = Math.min(LONGEST_LIFE_MILLIS, round.expiry() - System.currentTimeMillis());
      long pause = (long) (life * settings.get(YarnSettings.RENEWAL_RATIO));
      // The source that is away may be the one with the shortest tokens.
      usualPause = round.complete() ? pause : Math.min(usualPause, pause);
      return round.complete();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not get new delegation tokens. It is tried again.", e);
      return false;
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
