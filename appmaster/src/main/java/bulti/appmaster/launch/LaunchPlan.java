package bulti.appmaster.launch;

import bulti.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.jspecify.annotations.Nullable;

/**
 * What the submitter tells the ApplicationMaster. It travels in a file, where no shell reads it.
 *
 * @param files what every container gets, but for the archive that holds this plan
 * @param engineClassPath where containers find Bulti; empty for the runtime that it uploads
 * @param siteClassPath what the operator adds to that on every node
 * @param userClassPath where containers find the application's jars
 */
public record LaunchPlan(
    Settings settings,
    String user,
    URI staging,
    List<ContainerFile> files,
    List<String> engineClassPath,
    String siteClassPath,
    List<String> userClassPath,
    Driver driver)
    implements Serializable {
  /** The links in a container to the runtime, to the configuration and to the driver's keytab. */
  public static final String RUNTIME = "__bulti__";

  public static final String CONFIGURATION = "__bulti_conf__";
  public static final String KEYTAB = "__bulti_keytab__";

  /** The file in the runtime that lists its jars as a class path. */
  public static final String RUNTIME_CLASS_PATH = "classpath";

  /** The class-data archive in the runtime, if the submitter could make one. */
  public static final String RUNTIME_CLASS_DATA = "classes.jsa";

  /** The name of the configuration's archive in the staging folder, and of the plan in that. */
  public static final String ARCHIVE = "configuration.zip";

  public static final String FILE = "launch-plan";

  /** Where the application's main method runs. */
  public sealed interface Driver extends Serializable {}

  /** Cluster mode. */
  public record Hosted(String mainClass, List<String> arguments) implements Driver {}

  /** Client mode. */
  public record Remote(String endpoint, @Nullable String webAddress) implements Driver {}

  /** Reads the plan of the container that this process runs in. */
  public static LaunchPlan read() throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(
            new ByteArrayInputStream(Files.readAllBytes(Path.of(CONFIGURATION, FILE))))) {
      return (LaunchPlan) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(
          "The containers have another version of Bulti than the submitter. Check spark.yarn.jars and spark.yarn.archive.",
          e);
    }
  }

  /**
   * Adds the configuration's archive, whose size and time are known only once it holds the plan.
   */
  public LaunchPlan withArchive(long size, long modified) {
    List<ContainerFile> all = new ArrayList<>(files);
    all.add(
        new ContainerFile(
            CONFIGURATION,
            URI.create(staging + "/" + ARCHIVE),
            size,
            modified,
            LocalResourceType.ARCHIVE,
            LocalResourceVisibility.APPLICATION));
    return new LaunchPlan(
        settings, user, staging, all, engineClassPath, siteClassPath, userClassPath, driver);
  }
}
