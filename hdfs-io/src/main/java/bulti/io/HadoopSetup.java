package bulti.io;

import bulti.core.settings.Settings;
import bulti.io.commit.Author;
import bulti.io.store.CloseRetries;
import bulti.io.store.HadoopStore;
import bulti.io.store.LocalStore;
import bulti.io.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * An application's Hadoop configuration. It is built when first needed, which for plain text on the
 * local file system is never.
 */
public final class HadoopSetup {
  private static final String PREFIX = "spark.hadoop.";

  private final Settings settings;
  private final Author author;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private @Nullable Configuration configuration;
  private @Nullable Boolean hasSiteFiles;

  public HadoopSetup(Settings settings) {
    this.settings = settings;
    this.author = new Author(settings);
  }

  /** The one that the application may change. Sources and sinks take it as it is when made. */
  public synchronized Configuration configuration() {
    if (configuration == null) {
      configuration = newConfiguration(settings);
      configuration.setClassLoader(loader);
    }
    return configuration;
  }

  /**
   * The site's configuration, overridden by Bulti's defaults and then by {@code spark.hadoop.*}.
   */
  public static Configuration newConfiguration(Settings settings) {
    return Site.load(overrides(settings));
  }

  /** The {@code spark.hadoop.*} settings, under Hadoop's own keys. */
  public static Map<String, String> overrides(Settings settings) {
    return settings.withPrefix(PREFIX);
  }

  /**
   * Loads Hadoop's client and connects to the default file system, so that the first task need not.
   * It blocks, and never throws: a task that needs what failed will report it.
   *
   * @param idle asked before each step. A task that runs already loads what it needs itself, and
   *     would only lose its processor to the rest.
   */
  public static void warmUp(Settings settings, BooleanSupplier idle) {
    try {
      HadoopStore store = new HadoopStore(newConfiguration(settings));
      if (idle.getAsBoolean()) {
        store.packing("/");
      }
      if (idle.getAsBoolean()) {
        UserGroupInformation.getCurrentUser();
      }
      if (idle.getAsBoolean()) {
        Site.connect(store.configuration());
      }
    } catch (IOException | RuntimeException e) {
      // See above.
    }
  }

  public Settings settings() {
    return settings;
  }

  Author author() {
    return author;
  }

  /** The store for some paths: the JDK's if nothing asks for Hadoop. */
  public synchronized Store storeFor(List<String> paths) {
    boolean plain = configuration == null && settings.withPrefix(PREFIX).isEmpty();
    for (String path : paths) {
      plain &= LocalStore.serves(path);
    }
    return plain && !hasSiteFiles() ? new LocalStore() : Site.store(this);
  }

  private boolean hasSiteFiles() {
    if (hasSiteFiles == null) {
      hasSiteFiles =
          loader.getResource("core-site.xml") != null
              || loader.getResource("mapred-site.xml") != null;
    }
    return hasSiteFiles;
  }

  /** A class apart, so that the one around it loads none of Hadoop's. */
  private static final class Site {
    static Configuration load(Map<String, String> overrides) {
      // Reads hdfs-site.xml, and knows the old names of its keys.
      HdfsConfiguration.init();
      Configuration configuration = new Configuration();
      configuration.addResource("mapred-site.xml");
      configuration.addResource("yarn-site.xml");
      configuration.addResource("hive-site.xml");
      configuration.setInt("io.file.buffer.size", 64 << 10);
      // As in Spark, only the job can ask for version 2.
      configuration.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
      overrides.forEach(configuration::set);
      CloseRetries.shorten(configuration);
      return configuration;
    }

    /** Not through Hadoop's cache, or tasks would get this client and not their job's settings. */
    static void connect(Configuration configuration) throws IOException {
      FileSystem.newInstance(configuration).exists(new Path("/"));
    }

    static Store store(HadoopSetup setup) {
      return new HadoopStore(setup.configuration());
    }
  }
}
