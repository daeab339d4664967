package bulti.python;

import bulti.core.loading.ScriptFailedException;
import bulti.core.loading.ScriptHost;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.python.wire.PrivateSocket;
import bulti.python.worker.PythonPackage;
import bulti.python.worker.PythonSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The main class of a Python application: it runs the script, and answers its requests. */
public final class PythonMain implements ScriptHost {
  /** Names the bridge's socket, for the script or for a JVM that Python has started. */
  private static final String BRIDGE = "BULTI_PYTHON_BRIDGE";

  @Override
  public Class<?> mainClass() {
    return PythonMain.class;
  }

  @Override
  public void check(String script, Settings settings) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("-m", "pyspark.check", script));
    words.addAll(settings.get(CoreSettings.PY_FILES));
    // The user's modules are only read, so they stay off the path that Python imports from.
    int status =
        launch(words, settings.with(CoreSettings.PY_FILES.key(), ""), Map.of("PYTHONSAFEPATH", "1"))
            .waitFor();
    if (status != 0) {
      throw new ScriptFailedException("The check of " + script + " failed.", status, true);
    }
  }

  /**
   * The arguments are the script and its own. With none, this serves the Python that started it.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    // Libraries written for Spark ask this, to learn how they were started.
    System.setProperty("SPARK_SUBMIT", "true");
    if (arguments.length == 0) {
      serveParent();
    } else {
      run(Arrays.asList(arguments));
    }
  }

  private static void serveParent() throws IOException {
    String socket = System.getenv(BRIDGE);
    if (socket == null) {
      throw new ScriptFailedException("Start the Python shell with bin/pyspark.", 1, false);
    }
    try (Bridge bridge = new Bridge(new PrivateSocket(Path.of(socket)))) {
      bridge.start();
      // The pipe closes when the parent ends, however that happens.
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static void run(List<String> words) throws IOException, InterruptedException {
    PrivateSocket socket = PrivateSocket.open();
    try (Bridge bridge = new Bridge(socket)) {
      Process script =
          launch(words, ContextRequests.systemSettings(), Map.of(BRIDGE, socket.path().toString()));
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    script.destroy();
                    socket.close();
                  },
                  "bulti-python-script"));
      bridge.start();
      int status = script.waitFor();
      bridge.stopContext(status);
      if (status != 0) {
        String traceback = bridge.uncaught();
        String summary = words.get(0) + " ended with status " + status + ".";
        throw new ScriptFailedException(
            traceback == null ? summary : summary + "\n" + traceback, status, true);
      }
    }
  }

  private static Process launch(List<String> words, Settings settings, Map<String, String> more)
      throws IOException {
    String python =
        Stream.of(
                settings.find(PythonSettings.DRIVER_PYTHON).orElse(null),
                settings.find(PythonSettings.PYTHON).orElse(null),
                System.getenv("PYSPARK_DRIVER_PYTHON"),
                System.getenv("PYSPARK_PYTHON"))
            .filter(name -> name != null && !name.isEmpty())
            .findFirst()
            .orElse("python3");
    List<String> command = new ArrayList<>(List.of(python));
    command.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    Map<String, String> environment = builder.environment();
    List<String> path = new ArrayList<>(List.of(PythonPackage.searchPath()));
    for (String file : settings.get(CoreSettings.PY_FILES)) {
      Path found = Path.of(file).toAbsolutePath();
      path.add(String.valueOf(file.endsWith(".py") ? found.getParent() : found));
    }
    path.add(Objects.requireNonNullElse(environment.get("PYTHONPATH"), ""));
    path.remove("");
    environment.put("PYTHONPATH", String.join(":", path));
    environment.putAll(more);
    environment.putIfAbsent("PYTHONHASHSEED", "0");
    environment.putIfAbsent("PYTHONUNBUFFERED", "1");
    try {
      return builder.start();
    } catch (IOException e) {
      throw new ScriptFailedException(
          "The interpreter "
              + python
              + " cannot be started. Set PYSPARK_PYTHON, or PYSPARK_DRIVER_PYTHON for the driver"
              + " alone, to Python 3.10 or later. "
              + e.getMessage(),
          1,
          false);
    }
  }
}
