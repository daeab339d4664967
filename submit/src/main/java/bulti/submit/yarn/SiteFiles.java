package bulti.submit.yarn;

import bulti.appmaster.launch.LaunchPlan;
import bulti.core.closure.Closures;
import bulti.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The cluster's configuration files, as the submitter finds them. Containers get a copy. */
final class SiteFiles {
  private static final List<String> SITES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final List<String> VARIABLES = List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR");

  private SiteFiles() {}

  /** The site files, with {@code spark.hadoop.*} over them. */
  static Configuration configuration(Settings settings) throws IOException {
    Configuration configuration = new YarnConfiguration();
    // A JVM that no script of Bulti's started has the variable, but not the folder on its class
    // path.
    for (String site : SITES) {
      for (Path folder : folders()) {
        if (Files.isRegularFile(folder.resolve(site)) && configuration.getResource(site) == null) {
          configuration.addResource(folder.resolve(site).toUri().toURL());
        }
      }
    }
    settings.withPrefix("spark.hadoop.").forEach(configuration::set);
    if (!UserGroupInformation.isInitialized()) {
      UserGroupInformation.setConfiguration(configuration);
    }
    return configuration;
  }

  /** Refuses to go on where nothing says which cluster is meant. */
  static void require(Settings settings) throws SubmissionException {
    if (!settings.withPrefix("spark.hadoop.yarn.resourcemanager.").isEmpty()) {
      return;
    }
    for (String site : SITES) {
      if (SiteFiles.class.getClassLoader().getResource(site) != null
          || folders().stream().anyMatch(folder -> Files.exists(folder.resolve(site)))) {
        return;
      }
    }
    throw new SubmissionException(
        (folders().isEmpty()
                ? "There is no Hadoop configuration."
                : "There is no Hadoop configuration in " + folders().get(0) + ".")
            + " Set HADOOP_CONF_DIR or YARN_CONF_DIR to the folder that holds core-site.xml and yarn-site.xml.");
  }

  /** Writes the archive that containers have on their class path. */
  static void pack(LaunchPlan plan, OutputStream target) throws IOException {
    Map<String, URL> files = new TreeMap<>();
    for (String name : Stream.concat(SITES.stream(), Stream.of("log4j2.properties")).toList()) {
      URL found = SiteFiles.class.getClassLoader().getResource(name);
      if (found != null) {
        files.put(name, found);
      }
    }
    for (Path folder : folders()) {
      for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
        if (file.isFile() && file.canRead() && !file.getName().endsWith(".keytab")) {
          files.putIfAbsent(file.getName(), file.toURI().toURL());
        }
      }
    }
    files.remove(LaunchPlan.FILE);
    try (ZipOutputStream zip = new ZipOutputStream(target)) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry(LaunchPlan.FILE));
      zip.write(Closures.serialize(plan));
      for (Map.Entry<String, URL> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        try (InputStream in = file.getValue().openStream()) {
          in.transferTo(zip);
        }
      }
    }
  }

  private static List<Path> folders() {
    return VARIABLES.stream()
        .map(System::getenv)
        .filter(folder -> folder != null && !folder.isEmpty())
        .map(Path::of)
        .toList();
  }
}
