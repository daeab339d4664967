package bulti.io;

import java.io.IOException;

/** Makes and removes folders on any file system. */
public final class Folders {
  private Folders() {}
  public static String create(HadoopSetup hadoop, String folder) throws IOException { throw new UnsupportedOperationException(); }
  public static void delete(HadoopSetup hadoop, String folder) throws IOException { throw new UnsupportedOperationException(); }
}
