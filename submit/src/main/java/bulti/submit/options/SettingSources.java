package bulti.submit.options;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;

/** Merges every source of settings in Spark's order of precedence. */
public final class SettingSources {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "MASTER", "spark.master",
          "DEPLOY_MODE", "spark.submit.deployMode",
          "SPARK_DRIVER_MEMORY", "spark.driver.memory",
          "SPARK_EXECUTOR_MEMORY", "spark.executor.memory",
          "SPARK_EXECUTOR_CORES", "spark.executor.cores");

  private SettingSources() {}

  /**
   * What the sources came to.
   *
   * @param dropped the keys that were left out because they do not begin with {@code spark.}
   */
  public record Merged(Settings settings, List<String> dropped) {}

  public static Merged merge(
      CommandLine line, Map<String, String> environment, Properties systemProperties) {
    // Weakest first.
    Map<String, String> values = new HashMap<>();
    values.put(CoreSettings.MASTER.key(), "local[*]");
    values.put(CoreSettings.DEPLOY_MODE.key(), "client");
    for (Map.Entry<String, String> variable : VARIABLES.entrySet()) {
      String value = environment.getOrDefault(variable.getKey(), "");
      if (!value.isEmpty()) {
        values.put(variable.getValue(), value);
      }
    }
    for (String key : systemProperties.stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        values.put(key, systemProperties.getProperty(key));
      }
    }
    Optional<String> chosenFile = line.value(Flag.PROPERTIES_FILE);
    if (chosenFile.isEmpty() || line.has(Flag.LOAD_SPARK_DEFAULTS)) {
      Optional<Path> defaults = defaultsFile(environment);
      if (defaults.isPresent() && Files.exists(defaults.get())) {
        read(defaults.get(), values);
      }
    }
    if (chosenFile.isPresent()) {
      read(Path.of(chosenFile.get()), values);
    }
    for (String file : line.all(Flag.EXTRA_PROPERTIES_FILE)) {
      read(Path.of(file), values);
    }
    for (String pair : line.all(Flag.CONF)) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        throw new SubmitException("--conf takes KEY=VALUE, and '" + pair + "' is not that.");
      }
      values.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
    for (Flag flag : line.flags().keySet()) {
      String key = flag.key();
      if (key != null) {
        values.put(key, line.value(flag).orElseThrow());
      }
    }
    String yarnName = environment.get("SPARK_YARN_APP_NAME");
    if (yarnName != null && "yarn".equals(values.get(CoreSettings.MASTER.key()))) {
      values.putIfAbsent(CoreSettings.APP_NAME.key(), yarnName);
    }

    TreeSet<String> dropped = new TreeSet<>();
    for (String key : values.keySet()) {
      if (!key.startsWith("spark.")) {
        dropped.add(key);
      }
    }
    values.keySet().removeAll(dropped);
    return new Merged(new Settings(values), List.copyOf(dropped));
  }

  private static Optional<Path> defaultsFile(Map<String, String> environment) {
    String folder = environment.get("SPARK_CONF_DIR");
    if (folder != null) {
      return Optional.of(Path.of(folder, "spark-defaults.conf"));
    }
    String home = environment.get("SPARK_HOME");
    return home == null
        ? Optional.empty()
        : Optional.of(Path.of(home, "conf", "spark-defaults.conf"));
  }

  private static void read(Path file, Map<String, String> values) {
    if (!Files.exists(file)) {
      throw new SubmitException("The properties file " + file + " does not exist.");
    }
    Properties properties = new Properties();
    try {
      String text = Files.readString(file, StandardCharsets.UTF_8);
      // A byte order mark would become part of the first key.
      properties.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
    } catch (CharacterCodingException e) {
      throw new SubmitException("The properties file " + file + " is not UTF-8.", e);
    } catch (IOException | IllegalArgumentException e) {
      throw new SubmitException("The properties file " + file + " cannot be read: " + e, e);
    }
    for (String key : properties.stringPropertyNames()) {
      values.put(key, trim(properties.getProperty(key)));
    }
  }

  /** Line ends stay: they got there by an escape, as in a record delimiter. */
  private static String trim(String value) {
    int start = 0;
    int end = value.length();
    while (start < end && isPadding(value.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(value.charAt(end - 1))) {
      end--;
    }
    return value.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return c <= ' ' && c != '\n' && c != '\r';
  }
}
