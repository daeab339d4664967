package bulti.core.transport;

import java.io.Serializable;

/** Where a process listens. */
public record Endpoint(String host, int port) implements Serializable {
  /** Reads what {@link #toString} wrote. */
  public static Endpoint parse(String text) {
    int colon = text.lastIndexOf(':');
    if (colon < 1) {
      throw new IllegalArgumentException("'" + text + "' is not of the form host:port.");
    }
    return new Endpoint(text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)));
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
