package bulti.core.transport;

import bulti.core.bytes.DamagedDataException;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;

/**
 * How often each end of a connection speaks, and how long it bears the other's silence.
 *
 * @param beats how many intervals of silence end the connection. They are counted, not timed, so a
 *     process that was itself paused does not wake up to blame its peers.
 */
record Liveness(int intervalMillis, int beats) {
  private static final int FEWEST_BEATS = 4;

  Liveness {
    if (intervalMillis < 1 || beats < FEWEST_BEATS) {
      throw new DamagedDataException("A heartbeat interval is out of range.");
    }
  }

  static Liveness of(Settings settings) {
    long timeout =
        Math.min(Integer.MAX_VALUE, settings.get(CoreSettings.NETWORK_TIMEOUT).toMillis());
    long interval =
        Math.min(
            settings.get(TransportSettings.HEARTBEAT_INTERVAL).toMillis(), timeout / FEWEST_BEATS);
    if (interval < 1) {
      throw new IllegalArgumentException(
          CoreSettings.NETWORK_TIMEOUT.key()
              + " and "
              + TransportSettings.HEARTBEAT_INTERVAL.key()
              + " must be above zero.");
    }
    return new Liveness((int) interval, (int) (timeout / interval));
  }

  long timeoutMillis() {
    return (long) intervalMillis * beats;
  }
}
