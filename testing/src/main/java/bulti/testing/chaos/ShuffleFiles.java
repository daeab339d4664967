package bulti.testing.chaos;

import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shuffle data files in a cluster's local folders, and how often one has changed hands. */
final class ShuffleFiles {
  /** They lie in usercache/USER/appcache/APPLICATION/EXECUTORS_FOLDER. */
  private static final int DEPTH = 5;

  private final EmbeddedCluster cluster;
  private Map<String, File> seen = Map.of();
  private int takenOver;

  ShuffleFiles(EmbeddedCluster cluster) {
    this.cluster = cluster;
  }

  /** The files that there are now, in the order of their paths. */
  List<File> look() {
    List<File> files = new ArrayList<>();
    for (int node = 0; node < cluster.layout().nodes(); node++) {
      collect(cluster.localFolder(node).resolve("usercache").toFile(), DEPTH, files);
    }
    files.sort(null);
    Map<String, File> now = new HashMap<>();
    for (File file : files) {
      // A second driver uses the same names, but its files are younger.
      String identity = file.getName() + " " + file.lastModified();
      now.put(identity, file);
      takenOver += seen.getOrDefault(identity, file).equals(file) ? 0 : 1;
    }
    seen = now;
    return files;
  }

  /** How many were in another executor's folder from one look to the next. */
  int takenOver() {
    return takenOver;
  }

  private static void collect(File folder, int depth, List<File> found) {
    for (File child : Leftovers.children(folder)) {
      if (depth > 1) {
        collect(child, depth - 1, found);
      } else if (child.getName().matches("shuffle-\\d+\\.data")) {
        found.add(child);
      }
    }
  }
}
