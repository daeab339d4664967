package bulti.appmaster.containers;

import bulti.core.log.Log;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Carries a cluster-mode driver's closing table to the submitter, in the application's diagnostics.
 * It waits in the container's folder, since after {@code System.exit} another process tells YARN.
 */
public final class ClosingTable {
  private static final Log LOG = Log.of(ClosingTable.class);
  private static final Path FILE = Path.of("__bulti_summary__");

  private ClosingTable() {}

  /** Of several contexts, the last one's table is kept. */
  public static void leave(String table) {
    try {
      Files.write(FILE, table.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      LOG.warn("The closing table cannot be passed to the submitter.", e);
    }
  }

  /** The diagnostics, and then the table if one was left. */
  static String after(String diagnostics) {
    try {
      return (diagnostics.stripTrailing() + "\n" + Files.readString(FILE)).strip();
    } catch (IOException none) {
      return diagnostics;
    }
  }
}
