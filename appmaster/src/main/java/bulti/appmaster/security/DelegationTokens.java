package bulti.appmaster.security;

import bulti.appmaster.YarnSettings;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** The tokens with which containers reach file systems on a secure cluster. */
public final class DelegationTokens {
  private DelegationTokens() {}

  /** The default file system, that of the staging folder, and each that the settings name. */
  public static Set<URI> fileSystems(Settings settings, Configuration configuration, URI staging) {
    Set<URI> all = new LinkedHashSet<>(List.of(FileSystem.getDefaultUri(configuration), staging));
    List<String> named = new ArrayList<>(settings.get(YarnSettings.TOKEN_FILE_SYSTEMS));
    for (String key : List.of("spark.eventLog.dir", "spark.checkpoint.dir")) {
      named.addAll(settings.get(Setting.list(key)));
    }
    named.forEach(name -> all.add(new Path(name).toUri()));
    return all;
  }

  /** Adds, as the current user, the tokens that {@code credentials} lack. */
  public static void fetch(
      Set<URI> fileSystems, Configuration configuration, String renewer, Credentials credentials)
      throws IOException {
    for (URI uri : fileSystems) {
      try (FileSystem files = FileSystem.newInstance(uri, configuration)) {
        files.addDelegationTokens(renewer, credentials);
      }
    }
  }

  public static byte[] bytes(Credentials credentials) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  /** Gives this process's user the credentials, in the place of older ones. */
  public static void adopt(byte[] bytes) throws IOException {
    Credentials credentials = new Credentials();
    credentials.readTokenStorageStream(new DataInputStream(new ByteArrayInputStream(bytes)));
    UserGroupInformation.getLoginUser().addCredentials(credentials);
  }
}
