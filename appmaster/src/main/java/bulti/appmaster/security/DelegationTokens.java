package bulti.appmaster.security;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;

/** Tokens as they travel between processes. */
public final class DelegationTokens {
  private DelegationTokens() {}

  public static byte[] bytes(Credentials credentials) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  /** A copy without the token with which an ApplicationMaster speaks to the ResourceManager. */
  public static Credentials forContainers(Credentials own) {
    Credentials shared = new Credentials();
    own.getSecretKeyMap().forEach(shared::addSecretKey);
    own.getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.getKind().equals(AMRMTokenIdentifier.KIND_NAME)) {
                shared.addToken(alias, token);
              }
            });
    return shared;
  }
}
