package bulti.submit;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import bulti.submit.options.CommandLine;
import bulti.submit.options.Deployment;
import bulti.submit.options.Flag;
import bulti.submit.options.SubmitException;
import bulti.submit.options.SubmitSettings;
import bulti.submit.resources.MavenPackages;
import bulti.submit.resources.Resource;
import bulti.submit.resources.ResourceFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.spark.launcher.SparkLauncher;

/**
 * An application with everything that it names found.
 *
 * @param settings with jars, files and archives as lists of URIs
 * @param primaryJar its URI, or {@link #NO_JAR}
 * @param classPath its jars on this machine; empty where the driver runs elsewhere
 */
record Application(
    Settings settings,
    String primaryJar,
    String mainClass,
    List<String> arguments,
    List<Path> classPath) {
  /** Stands for the jar where the main class is on the class path already. */
  static final String NO_JAR = SparkLauncher.NO_RESOURCE;

  /** The same, for a main class that reads from the terminal. */
  private static final String SHELL = "spark-shell";

  /** Stands for the main class of a jar that is only checked, and names none. */
  static final String NO_MAIN_CLASS = "";

  /** The jar that the command line names, if Bulti can run it. */
  private static String primaryResource(CommandLine line) {
    if (line.resource().isEmpty()) {
      throw new SubmitException("Name the application's jar after the flags. --help lists them.");
    }
    String resource = line.resource().get();
    if (resource.toLowerCase(Locale.ROOT).endsWith(".r") || resource.equals("sparkr-shell")) {
      throw new SubmitException("Bulti runs jars and Python scripts, not programs in R.");
    }
    return resource;
  }

  static Application find(CommandLine line, Settings given, Map<String, String> environment) {
    if (PythonScript.isNamedBy(line)) {
      PythonScript script = PythonScript.of(line, given, environment);
      return find(script.line(), script.settings(), environment);
    }
    Deployment deployment = Deployment.of(given);
    ResourceFinder finder = new ResourceFinder(given);
    String resource = primaryResource(line);
    boolean isShell = resource.equals(SHELL);
    List<Resource> primary =
        isShell || resource.equals(NO_JAR)
            ? List.of()
            : finder.find("application's jar", List.of(resource));
    if (primary.size() > 1) {
      throw new SubmitException(resource + " matches " + primary.size() + " jars; name one.");
    }
    String mainClass =
        line.has(Flag.CLASS)
            ? line.value(Flag.CLASS).orElseThrow()
            : manifestMainClass(primary, finder, line.has(Flag.CHECK));
    if (isShell && deployment == Deployment.YARN_CLUSTER) {
      throw new SubmitException("A shell reads from this terminal: use --deploy-mode client.");
    }

    List<Resource> jars = finder.find("jar", libraries(given, environment));
    jars.removeAll(primary);
    List<Path> classPath = new ArrayList<>();
    if (deployment != Deployment.YARN_CLUSTER) {
      jars.addAll(0, primary);
      for (int i = 0; i < jars.size(); i++) {
        classPath.add(finder.fetch(jars.get(i)));
        if (deployment == Deployment.LOCAL) {
          jars.set(i, finder.localCopy(jars.get(i)));
        }
      }
    }
    if (!primary.isEmpty()) {
      refuseIfDamaged(primary.get(0));
    }

    Map<String, String> values = new HashMap<>(given.values());
    values.putIfAbsent(CoreSettings.APP_NAME.key(), isShell ? "Spark shell" : mainClass);
    ship(values, "jar", jars, deployment, finder);
    ship(values, "file", finder.find("file", given.get(CoreSettings.FILES)), deployment, finder);
    List<Resource> archives = finder.find("archive", given.get(CoreSettings.ARCHIVES));
    ship(values, "archive", archives, deployment, finder);
    String primaryJar = primary.isEmpty() ? NO_JAR : primary.get(0).toString();
    return new Application(
        new Settings(values), primaryJar, mainClass, line.arguments(), classPath);
  }

  /** What {@code --verbose} prints. Values that look like secrets are left out. */
  String describe() {
    StringBuilder text = new StringBuilder();
    text.append("Main class: ").append(mainClass).append('\n');
    text.append("Jar: ").append(primaryJar).append('\n');
    text.append("Settings:\n");
    for (Map.Entry<String, String> setting :
        new Secrets(settings).hide(settings.values()).entrySet()) {
      String value = setting.getValue().replaceAll("://[^/@,]*@", "://");
      text.append("  ").append(setting.getKey()).append('=').append(value).append('\n');
    }
    return text.toString();
  }

  private static List<String> libraries(Settings given, Map<String, String> environment) {
    List<String> libraries = new ArrayList<>(given.get(CoreSettings.JARS));
    if (!given.get(SubmitSettings.PACKAGES).isEmpty()) {
      for (Path jar : MavenPackages.resolve(given, environment)) {
        libraries.add(jar.toUri().toString());
      }
    }
    return libraries;
  }

  /** Lists the resources under the key of whoever hands them out: the driver, or YARN. */
  private static void ship(
      Map<String, String> values,
      String kind,
      List<Resource> resources,
      Deployment deployment,
      ResourceFinder finder) {
    String key = "spark." + kind + "s";
    values.remove(key);
    Set<Resource> all = new LinkedHashSet<>(resources);
    if (deployment != Deployment.LOCAL) {
      key = "spark.yarn.dist." + kind + "s";
      all.addAll(finder.find(kind, Units.list(values.getOrDefault(key, ""))));
    }
    StringJoiner list = new StringJoiner(",");
    for (Resource resource : all) {
      list.add(resource.toString());
    }
    if (!all.isEmpty()) {
      values.put(key, list.toString());
    }
  }

  /** A class loader would pass over it in silence, and the main class would seem to be missing. */
  private static void refuseIfDamaged(Resource jar) {
    if (jar.scheme().equals("file") && Files.isRegularFile(Path.of(jar.path()))) {
      Optional<Manifest> unused = manifest(Path.of(jar.path()));
    }
  }

  private static String manifestMainClass(
      List<Resource> primary, ResourceFinder finder, boolean mayLack) {
    if (primary.isEmpty()) {
      throw new SubmitException("Name the main class with --class.");
    }
    Path jar = finder.fetch(primary.get(0));
    return manifest(jar)
        .map(Manifest::getMainAttributes)
        // Spring Boot's main class only sets up a class loader, which executors would not have.
        .map(
            main ->
                main.getValue(main.getValue("Start-Class") == null ? "Main-Class" : "Start-Class"))
        .or(() -> mayLack ? Optional.of(NO_MAIN_CLASS) : Optional.empty())
        .orElseThrow(
            () ->
                new SubmitException(
                    "The manifest of " + jar + " names no main class. Name one with --class."))
        .strip();
  }

  private static Optional<Manifest> manifest(Path jar) {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Optional.ofNullable(file.getManifest());
    } catch (IOException e) {
      throw new SubmitException(jar + " is no jar that can be read: " + e.getMessage(), e);
    }
  }
}
