package bulti.testing.chaos;

import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** The processes and files that a run has added to the cluster and to the submitter's host. */
final class Leftovers {
  private static final long POLL_MILLIS = 250;

  private final EmbeddedCluster cluster;
  private final Containers containers;
  private final Path scratch;
  private final Set<String> before;

  Leftovers(EmbeddedCluster cluster, Containers containers, Path scratch) throws IOException {
    this.cluster = cluster;
    this.containers = containers;
    this.scratch = scratch;
    this.before = present();
  }

  /** Waits for YARN to finish its own cleaning, and names what is still there. */
  Set<String> await(Duration patience) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      Set<String> left = present();
      left.removeAll(before);
      if (left.isEmpty() || System.nanoTime() - deadline > 0) {
        return left;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private Set<String> present() throws IOException {
    Set<String> found = new LinkedHashSet<>();
    containers.living().forEach(process -> found.add("process " + process.pid()));
    children(scratch.toFile()).forEach(file -> found.add(file.toString()));
    for (int node = 0; node < cluster.layout().nodes(); node++) {
      for (File user : children(cluster.localFolder(node).resolve("usercache").toFile())) {
        children(new File(user, "appcache")).forEach(file -> found.add(file.toString()));
      }
    }
    FileSystem hdfs = cluster.fileSystem();
    FileStatus[] staged =
        hdfs.globStatus(hdfs.getHomeDirectory().suffix("/.sparkStaging/application_*"));
    for (FileStatus folder : staged == null ? new FileStatus[0] : staged) {
      found.add(folder.getPath().toString());
    }
    return found;
  }

  static List<File> children(File folder) {
    File[] children = folder.listFiles();
    return children == null ? List.of() : List.of(children);
  }
}
