package bulti.appmaster.security;

import bulti.driver.supply.TokenProvider;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;

/** Gets a token for a secure HBase, through the client that the application has brought. */
final class HBaseTokens implements TokenProvider {
  private static final String HBASE = "org.apache.hadoop.hbase.";

  @Override
  public String name() {
    return "hbase";
  }

  @Override
  public OptionalLong obtain(Configuration configuration, Credentials credentials)
      throws IOException, ReflectiveOperationException {
    Class<?> connections = configuration.getClassByNameOrNull(HBASE + "client.ConnectionFactory");
    if (connections == null) {
      return OptionalLong.empty();
    }
    Configuration site =
        (Configuration)
            configuration
                .getClassByName(HBASE + "HBaseConfiguration")
                .getMethod("create", Configuration.class)
                .invoke(null, configuration);
    if (site.getTrimmed("hbase.security.authentication", "").equalsIgnoreCase("kerberos")) {
      Method connect = connections.getMethod("createConnection", Configuration.class);
      Method obtain =
          tokenCalls(configuration).getDeclaredMethod("obtainToken", connect.getReturnType());
      // The public call would give the token to this process too, which would then use it in the
      // place of its ticket, and for no longer than it lasts.
      obtain.setAccessible(true);
      try (Closeable connection = (Closeable) connect.invoke(null, site)) {
        Token<?> token = (Token<?>) obtain.invoke(null, connection);
        credentials.addToken(token.getService(), token);
      }
    }
    return OptionalLong.empty();
  }

  /** Older versions of HBase have only the second. */
  private static Class<?> tokenCalls(Configuration configuration) throws ClassNotFoundException {
    Class<?> newer = configuration.getClassByNameOrNull(HBASE + "security.token.ClientTokenUtil");
    return newer != null ? newer : configuration.getClassByName(HBASE + "security.token.TokenUtil");
  }
}
