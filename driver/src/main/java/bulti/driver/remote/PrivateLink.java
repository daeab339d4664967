package bulti.driver.remote;

import bulti.core.settings.Settings;
import java.util.Optional;
import java.util.UUID;

/** The address of the web pages that only the owner knows, and that therefore shows users' keys. */
public final class PrivateLink {
  private PrivateLink() {}

  /** The token that the user has chosen, or else a random one. */
  public static String token(Settings settings) {
    return settings.find(RemoteSettings.UI_TOKEN).orElseGet(() -> UUID.randomUUID().toString());
  }

  /** What the link adds to the driver's own address, if the application has one. */
  public static Optional<String> path(Settings settings) {
    return settings.find(RemoteSettings.UI_TOKEN).map(token -> "/private/" + token);
  }

  static String checked(String token) {
    if (!token.matches("[\\w-]{16,}")) {
      throw new IllegalArgumentException("a token has 16 or more letters, digits and hyphens");
    }
    return token;
  }
}
