package bulti.submit.yarn;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Logs in to Hadoop as another than the process's own user. */
final class Login {
  private Login() {}

  static void runAs(Settings settings, @Nullable String proxyUser, Identity.Work work)
      throws Throwable {
    Configuration unusedOnceSecurityIsSetUp = SiteFiles.configuration(settings);
    if (proxyUser == null) {
      fromKeytab(settings);
      doAs(UserGroupInformation.getLoginUser(), work);
      return;
    }
    UserGroupInformation before = UserGroupInformation.getLoginUser();
    UserGroupInformation proxy =
        UserGroupInformation.createProxyUser(proxyUser, UserGroupInformation.getCurrentUser());
    // From Java 23 on a new thread does not inherit its parent's user, but falls back on this one.
    UserGroupInformation.setLoginUser(proxy);
    try {
      doAs(proxy, work);
    } finally {
      // A process of Bulti's own stays the proxy user, for the threads and hooks that outlive main.
      if (!ClientModeMain.isOwnProcess()) {
        UserGroupInformation.setLoginUser(before);
      }
    }
  }

  /** Whether the user, or the one who acts for it, is known to Kerberos. */
  static boolean hasTicket(UserGroupInformation user) {
    return Objects.requireNonNullElse(user.getRealUser(), user).hasKerberosCredentials();
  }

  /** The keytab's path on this machine. */
  static String keytab(Settings settings) {
    return ContainerFiles.uri(settings.get(YarnSettings.KEYTAB)).getPath();
  }

  private static void fromKeytab(Settings settings) throws SubmissionException {
    if (!settings.isSet(YarnSettings.PRINCIPAL) || !settings.isSet(YarnSettings.KEYTAB)) {
      throw new SubmissionException("Give both --principal and --keytab, or neither.");
    }
    String keytab = keytab(settings);
    if (!Files.isReadable(Path.of(keytab))) {
      throw new SubmissionException("The keytab " + keytab + " does not exist or cannot be read.");
    }
    try {
      UserGroupInformation.loginUserFromKeytab(settings.get(YarnSettings.PRINCIPAL), keytab);
    } catch (IOException e) {
      throw new SubmissionException("Kerberos refused the login: " + e.getMessage(), e);
    }
  }

  /** Hadoop's own doAs would wrap what the work throws. */
  private static void doAs(UserGroupInformation user, Identity.Work work) throws Throwable {
    Optional<Throwable> failure =
        user.doAs(
            (PrivilegedExceptionAction<Optional<Throwable>>)
                () -> {
                  try {
                    work.run();
                    return Optional.empty();
                  } catch (Throwable thrown) {
                    return Optional.of(thrown);
                  }
                });
    if (failure.isPresent()) {
      throw failure.get();
    }
  }
}
