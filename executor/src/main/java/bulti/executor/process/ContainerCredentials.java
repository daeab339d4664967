package bulti.executor.process;

import bulti.core.transport.Secret;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The Hadoop credentials of a container. Hadoop gives them to the process's login user, as whom
 * every task runs.
 */
public final class ContainerCredentials {
  private ContainerCredentials() {}

  /** Reads the token file itself, because logging in would hold the start up. */
  static Secret secret() throws IOException {
    String file = System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (file == null) {
      throw new IOException(
          "An executor is started by its driver, with credentials. This process has none.");
    }
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      byte[] secret = read(in).getSecretKey(new Text(Secret.CREDENTIAL_NAME));
      if (secret == null) {
        throw new IOException("The credentials in " + file + " lack the application's secret.");
      }
      return Secret.of(secret);
    }
  }

  /** Gives this process's user the credentials, in the place of older ones. */
  public static void add(byte[] renewed) throws IOException {
    UserGroupInformation.getLoginUser().addCredentials(read(new ByteArrayInputStream(renewed)));
  }

  private static Credentials read(InputStream in) throws IOException {
    Credentials credentials = new Credentials();
    credentials.readTokenStorageStream(new DataInputStream(new BufferedInputStream(in)));
    return credentials;
  }
}
