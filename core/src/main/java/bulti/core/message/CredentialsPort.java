package bulti.core.message;

import java.util.concurrent.CompletableFuture;

/** How a driver keeps its executors' delegation tokens fresh. */
public interface CredentialsPort {
  /** Adds tokens, in the format of Hadoop's token files, to those that tasks run with. */
  CompletableFuture<?> renew(byte[] credentials);
}
