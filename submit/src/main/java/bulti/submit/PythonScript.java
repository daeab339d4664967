package bulti.submit;

import bulti.core.loading.ScriptHost;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.submit.options.CommandLine;
import bulti.submit.options.Deployment;
import bulti.submit.options.Flag;
import bulti.submit.options.SubmitException;
import bulti.submit.resources.Resource;
import bulti.submit.resources.ResourceFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** A Python application, restated as a run of the main class that hosts scripts. */
record PythonScript(CommandLine line, Settings settings) {
  /** Stands for the script where Python has started this JVM, and not the other way round. */
  private static final String SHELL = "pyspark-shell";

  static boolean isNamedBy(CommandLine line) {
    String resource = line.resource().orElse("");
    return resource.equals(SHELL) || resource.toLowerCase(Locale.ROOT).endsWith(".py");
  }

  static PythonScript of(CommandLine line, Settings given, Map<String, String> environment) {
    boolean onCluster = Deployment.of(given) == Deployment.YARN_CLUSTER;
    ResourceFinder finder = new ResourceFinder(given);
    Map<String, String> values = new HashMap<>(given.values());
    List<String> files = new ArrayList<>(given.get(CoreSettings.FILES));
    List<String> arguments = new ArrayList<>();
    String resource = line.resource().orElseThrow();
    if (resource.equals(SHELL)) {
      if (onCluster) {
        throw new SubmitException(
            "This Python process cannot move to the cluster: use --deploy-mode client, or give the"
                + " script to spark-submit.");
      }
      values.putIfAbsent(CoreSettings.APP_NAME.key(), SHELL);
    } else {
      List<Resource> scripts = finder.find("script", List.of(resource));
      if (scripts.size() > 1) {
        throw new SubmitException(resource + " matches " + scripts.size() + " scripts; name one.");
      }
      Resource script = withoutAlias(scripts.get(0));
      arguments.add(pathOnDriver(script, onCluster, finder));
      arguments.addAll(line.arguments());
      values.putIfAbsent(CoreSettings.APP_NAME.key(), script.name());
      if (onCluster) {
        files.add(script.toString());
      }
    }

    List<String> modules = new ArrayList<>();
    for (Resource found : finder.find("Python file", given.get(CoreSettings.PY_FILES))) {
      Resource module = withoutAlias(found);
      modules.add(pathOnDriver(module, onCluster, finder));
      files.add(module.toString());
    }
    values.put(CoreSettings.FILES.key(), String.join(",", files));
    values.put(CoreSettings.PY_FILES.key(), String.join(",", modules));
    if (onCluster && environment.containsKey("PYSPARK_PYTHON")) {
      values.putIfAbsent(
          "spark.yarn.appMasterEnv.PYSPARK_PYTHON", environment.get("PYSPARK_PYTHON"));
    }
    return new PythonScript(
        new CommandLine(
            Map.of(Flag.CLASS, List.of(host().mainClass().getName())),
            Optional.of(Application.NO_JAR),
            arguments),
        new Settings(values));
  }

  /** A container has what was sent to it in its working folder. */
  private static String pathOnDriver(Resource file, boolean onCluster, ResourceFinder finder) {
    return onCluster && !file.scheme().equals("local")
        ? file.name()
        : finder.fetch(file).toString();
  }

  /** A module is imported by its file's name. */
  private static Resource withoutAlias(Resource file) {
    return new Resource(file.scheme(), file.authority(), file.path(), file.query(), null);
  }

  static ScriptHost host() {
    return ServiceLoader.load(ScriptHost.class, PythonScript.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new SubmitException("A script needs bulti-python on the class path."));
  }
}
