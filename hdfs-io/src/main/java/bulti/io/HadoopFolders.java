package bulti.io;

import bulti.io.store.Store;
import java.io.IOException;
import java.util.List;

/** Makes folders on any file system. */
public final class HadoopFolders {
  private HadoopFolders() {}

  /** Creates a folder, and returns its path with scheme and from the root. */
  public static String create(HadoopSetup hadoop, String folder) throws IOException {
    Store store = hadoop.storeFor(List.of(folder));
    store.createFolders(folder);
    return store.qualify(folder);
  }
}
