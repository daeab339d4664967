package bulti.driver.supply;

import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;

/** Gets the delegation tokens of a service other than a file system. */
public interface TokenProvider {
  /** The NAME in {@code spark.security.credentials.NAME.enabled}. */
  String name();

  /**
   * Adds the current user's tokens, if the service needs any.
   *
   * @return when they must be replaced, in milliseconds since 1970, if that is known
   */
  OptionalLong obtain(Configuration configuration, Credentials credentials) throws Exception;
}
