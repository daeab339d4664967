package bulti.core.transport;

import bulti.core.settings.CoreSettings;
import java.io.IOException;

/** The other end of a connection is frozen or cut off. */
public final class SilentPeerException extends IOException {
  private static final long serialVersionUID = 1;

  SilentPeerException(String peer, long millis) {
    super(peer + " was silent for " + millis + " ms (" + CoreSettings.NETWORK_TIMEOUT.key() + ")");
  }
}
