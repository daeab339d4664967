package bulti.submit;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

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
  static final String NO_JAR = "spark-internal";

  /** The jar that the command line names, if Bulti can run it. */
  static String primaryResource(CommandLine line) {
    if (line.resource().isEmpty()) {
      throw new SubmitException("Name the application's jar after the flags. --help lists them.");
    }
    String resource = line.resource().get();
    String lowerCase = resource.toLowerCase(Locale.ROOT);
    boolean python =
        lowerCase.endsWith(".py") || resource.equals("pyspark-shell") || line.has(Flag.PY_FILES);
    if (python || lowerCase.endsWith(".r") || resource.equals("sparkr-shell")) {
      throw new SubmitException(
          "Bulti runs jars that use Spark's Java API, not programs in "
              + (python ? "Python." : "R."));
    }
    return resource;
  }

  static Application find(CommandLine line, Settings given, Map<String, String> environment) {
    Deployment deployment = Deployment.of(given);
    ResourceFinder finder = new ResourceFinder(given);
    String resource = primaryResource(line);
    List<Resource> primary =
        resource.equals(NO_JAR) ? List.of() : finder.find("application's jar", List.of(resource));
    if (primary.size() > 1) {
      throw new SubmitException(resource + " matches " + primary.size() + " jars; name one.");
    }
    String mainClass =
        line.has(Flag.CLASS)
            ? line.value(Flag.CLASS).orElseThrow()
            : manifestMainClass(primary, finder);

    List<String> libraries = new ArrayList<>(given.get(CoreSettings.JARS));
    if (!given.get(SubmitSettings.PACKAGES).isEmpty()) {
      for (Path jar : MavenPackages.resolve(given, environment)) {
        libraries.add(jar.toUri().toString());
      }
    }
    List<Resource> jars = finder.find("jar", libraries);
    jars.removeAll(primary);
    List<Path> classPath = new ArrayList<>();
    if (deployment != Deployment.YARN_CLUSTER) {
      jars.addAll(0, primary);
      for (Resource jar : jars) {
        classPath.add(finder.fetch(jar));
      }
      if (!primary.isEmpty() && Files.isRegularFile(classPath.get(0))) {
        // A class loader passes over a damaged jar in silence.
        Optional<Manifest> unused = manifest(classPath.get(0));
      }
    }
    if (deployment == Deployment.LOCAL) {
      for (int i = 0; i < jars.size(); i++) {
        jars.set(i, finder.localCopy(jars.get(i)));
      }
    }

    Settings settings = with(given, CoreSettings.JARS, jars);
    settings =
        with(settings, CoreSettings.FILES, finder.find("file", given.get(CoreSettings.FILES)));
    settings =
        with(
            settings,
            CoreSettings.ARCHIVES,
            finder.find("archive", given.get(CoreSettings.ARCHIVES)));
    if (!settings.isSet(CoreSettings.APP_NAME)) {
      settings = settings.with(CoreSettings.APP_NAME.key(), mainClass);
    }
    String primaryJar = primary.isEmpty() ? NO_JAR : primary.get(0).toString();
    return new Application(settings, primaryJar, mainClass, line.arguments(), classPath);
  }

  private static Settings with(
      Settings settings, Setting<List<String>> setting, List<Resource> resources) {
    StringJoiner list = new StringJoiner(",");
    for (Resource resource : resources) {
      list.add(resource.toString());
    }
    return resources.isEmpty() && !settings.isSet(setting)
        ? settings
        : settings.with(setting.key(), list.toString());
  }

  private static String manifestMainClass(List<Resource> primary, ResourceFinder finder) {
    if (primary.isEmpty()) {
      throw new SubmitException("Name the main class with --class.");
    }
    Path jar = finder.fetch(primary.get(0));
    return manifest(jar)
        .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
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
