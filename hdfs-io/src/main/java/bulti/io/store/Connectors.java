package bulti.io.store;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.util.VersionInfo;

/** Finds a path's file system, or says which jar would provide it. */
final class Connectors {
  private Connectors() {}

  static FileSystem of(Path path, Configuration configuration) throws IOException {
    try {
      return path.getFileSystem(configuration);
    } catch (UnsupportedFileSystemException e) {
      throw missing(path, configuration, e);
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException absent) {
        throw missing(path, configuration, absent);
      }
      throw e;
    }
  }

  private static IOException missing(Path path, Configuration configuration, Exception cause) {
    String scheme = path.toUri().getScheme();
    if (scheme == null) {
      scheme = FileSystem.getDefaultUri(configuration).getScheme();
    }
    String advice =
        switch (scheme) {
          case "s3a" -> addModule("hadoop-aws");
          case "abfs", "abfss" -> addModule("hadoop-azure");
          case "gs" -> addModule("hadoop-gcp");
          case "s3", "s3n" -> "Apache Hadoop reaches S3 as s3a://. " + addModule("hadoop-aws");
          default ->
              "Add its connector with --jars, and name the class in fs.%s.impl.".formatted(scheme);
        };
    IOException missing =
        new UnsupportedFileSystemException(
            "%s is on a file system that no jar of Bulti's or the job's provides (%s). %s"
                .formatted(path, cause.getMessage(), advice));
    missing.initCause(cause);
    return missing;
  }

  private static String addModule(String module) {
    return "Add --packages org.apache.hadoop:%s:%s, or pass those jars in --jars."
        .formatted(module, VersionInfo.getVersion());
  }
}
