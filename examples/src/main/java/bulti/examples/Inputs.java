package bulti.examples;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Lets the samples take a file from the submitter's disk, even when they run on a cluster. */
final class Inputs {
  private Inputs() {}

  static void require(String[] arguments, int count, String usage) {
    if (arguments.length < count) {
      System.err.println("Usage: run-example " + usage);
      System.exit(1);
    }
  }

  /**
   * The lines of a local file or folder; or, if there is none, of what Hadoop finds at the path.
   */
  static JavaRDD<String> lines(JavaSparkContext sc, String path) throws IOException {
    File local = new File(path).getAbsoluteFile();
    if (!local.exists()) {
      return sc.textFile(path);
    }
    return sc.textFile(sc.master().equals("yarn") ? Uploads.copy(sc, local) : "file:" + local);
  }

  /** A class apart, so that a local run loads none of Hadoop's. */
  private static final class Uploads {
    /** Copies a file to where executors can read it, until this process ends. */
    static String copy(JavaSparkContext sc, File local) throws IOException {
      FileSystem shared = FileSystem.get(sc.hadoopConfiguration());
      Path folder = new Path(shared.getHomeDirectory(), ".example-" + sc.sc().applicationId());
      FileSystem.mkdirs(shared, folder, new FsPermission("700"));
      shared.deleteOnExit(folder);
      Path copy = new Path(folder, local.getName());
      shared.copyFromLocalFile(new Path(local.toURI()), copy);
      return copy.toString();
    }
  }
}
