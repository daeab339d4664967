package bulti.appmaster.containers;

import java.util.concurrent.CompletableFuture;

/** What a client-mode driver alone asks of the ApplicationMaster. */
public interface MasterPort {
  /** Fresh delegation tokens, for the containers that are launched from now on. */
  void renewCredentials(byte[] credentials);

  /** Ends the application, and completes when the ResourceManager knows. */
  CompletableFuture<Boolean> finish(FinalStatus finalStatus);
}
