package bulti.submit.resources;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What needs Hadoop. It is a class of its own so that plain local paths never load Hadoop. */
final class HadoopResources {
  private HadoopResources() {}

  /** The files and folders that the resource's path matches. */
  static List<Resource> match(Resource pattern, Settings settings) throws IOException {
    Path path = new Path(pattern.location());
    FileStatus[] matches = path.getFileSystem(configuration(settings)).globStatus(path);
    List<Resource> found = new ArrayList<>();
    for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
      found.add(Resource.of(match.getPath().toUri(), pattern.alias()));
    }
    return found;
  }

  static void download(Resource resource, java.nio.file.Path target, Settings settings)
      throws IOException {
    Path path = new Path(resource.location());
    path.getFileSystem(configuration(settings))
        .copyToLocalFile(false, path, new Path(target.toUri()), true);
  }

  private static Configuration configuration(Settings settings) {
    Configuration configuration = new Configuration();
    settings.withPrefix("spark.hadoop.").forEach(configuration::set);
    return configuration;
  }
}
