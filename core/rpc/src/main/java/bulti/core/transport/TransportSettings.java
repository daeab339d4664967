package bulti.core.transport;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsCatalog;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The settings of the connections between processes. */
public final class TransportSettings implements SettingsCatalog {
  public static final Setting<String> DRIVER_HOST = Setting.text("spark.driver.host", null);
  public static final Setting<String> DRIVER_BIND_ADDRESS =
      Setting.text("spark.driver.bindAddress", null);
  public static final Setting<Integer> DRIVER_PORT = Setting.count("spark.driver.port", "0");
  public static final Setting<Integer> EXECUTOR_PORT =
      Setting.count("spark.blockManager.port", "0");
  public static final Setting<Integer> PORT_RETRIES = Setting.count("spark.port.maxRetries", "16");
  public static final Setting<Duration> HEARTBEAT_INTERVAL =
      Setting.time("spark.executor.heartbeatInterval", "10s", TimeUnit.MILLISECONDS);
  public static final Setting<Boolean> CRYPTO = Setting.flag("spark.network.crypto.enabled", false);
  public static final Setting<Boolean> SSL = Setting.flag("spark.ssl.rpc.enabled", false);

  /** Either of Spark's ways to ask for encrypted connections gives TLS. */
  static boolean encrypted(Settings settings) {
    return settings.get(CRYPTO) || settings.get(SSL);
  }
}
