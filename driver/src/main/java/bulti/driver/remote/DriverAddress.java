package bulti.driver.remote;

import bulti.core.settings.Settings;
import bulti.core.transport.TransportSettings;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The name under which executors reach the driver, and the address on which it listens. */
public record DriverAddress(String advertised, String bound) {
  public static DriverAddress of(Settings settings, Map<String, String> environment)
      throws IOException {
    String localIp = environment.get("SPARK_LOCAL_IP");
    String host =
        settings
            .find(TransportSettings.DRIVER_HOST)
            .orElse(environment.getOrDefault("SPARK_LOCAL_HOSTNAME", localIp));
    if (host == null) {
      host = ownName();
    }
    return new DriverAddress(
        host,
        settings
            .find(TransportSettings.DRIVER_BIND_ADDRESS)
            .orElse(localIp == null ? host : localIp));
  }

  /** Some systems map their own name to the loopback address, which no other host can reach. */
  private static String ownName() throws IOException {
    InetAddress own = InetAddress.getLocalHost();
    if (!own.isLoopbackAddress()) {
      return own.getCanonicalHostName();
    }
    List<NetworkInterface> devices = Collections.list(NetworkInterface.getNetworkInterfaces());
    devices.sort(Comparator.comparingInt(NetworkInterface::getIndex));
    for (NetworkInterface device : devices) {
      for (InetAddress address : Collections.list(device.getInetAddresses())) {
        if (device.isUp()
            && address instanceof Inet4Address
            && !address.isLoopbackAddress()
            && !address.isLinkLocalAddress()) {
          return address.getHostAddress();
        }
      }
    }
    return own.getHostAddress();
  }
}
