package bulti.shell;

import bulti.api.RunningContext;
import bulti.core.closure.ShellVariables;
import bulti.driver.Engine;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** What outlives a console's resets: every class that was typed, and the way to executors. */
public final class Session extends ShellVariables {
  private final SnippetLoader loader;
  private final Path folder;
  private final Set<String> classPath = new LinkedHashSet<>();
  private int generations;
  private int jars;

  /** The application whose executors have the first so many classes. The user may start another. */
  private @Nullable Engine supplied;

  private int shippedClasses;

  /** Becomes the process's session, and gives the calling thread its class loader. */
  Session() throws IOException, URISyntaxException {
    ClassLoader users = Thread.currentThread().getContextClassLoader();
    if (users instanceof URLClassLoader given) {
      for (URL jar : given.getURLs()) {
        classPath.add(Path.of(jar.toURI()).toString());
      }
    }
    classPath.addAll(List.of(System.getProperty("java.class.path").split(File.pathSeparator)));
    // JShell refuses an entry that does not exist.
    classPath.removeIf(entry -> !new File(entry).exists());
    loader = new SnippetLoader(users);
    Thread.currentThread().setContextClassLoader(loader);
    folder = Files.createTempDirectory("bulti-shell-");
    // The hook that this registers also runs after System.exit or SIGTERM, latest file first.
    folder.toFile().deleteOnExit();
    install();
  }

  static Session current() {
    return (Session) Objects.requireNonNull(ofProcess());
  }

  /** Starts the application, and says so. */
  void start() {
    SparkContext context = new SparkContext(new SparkConf());
    context.setInterruptOnCancel(true);
    System.out.println(
        "The context is sc and the session is spark (master "
            + context.master()
            + ", "
            + context.applicationId()
            + ").");
  }

  SnippetLoader loader() {
    return loader;
  }

  /** The user's jars, then Bulti's. */
  String classPath() {
    return String.join(File.pathSeparator, classPath);
  }

  /** A path in the session's private folder, which is deleted when the process ends. */
  Path newFile(String name) {
    Path file = folder.resolve(name);
    file.toFile().deleteOnExit();
    return file;
  }

  /** Counts the compiler's fresh starts, from 0. */
  int nextGeneration() {
    return generations++;
  }

  /** Gives the driver and the executors the jars on a class path that they lack. */
  void addLibraries(String more) throws IOException {
    RunningContext context = RunningContext.active();
    for (String entry : more.split(File.pathSeparator)) {
      if (classPath.add(entry)) {
        loader.addLibrary(Path.of(entry).toUri().toURL());
        if (context != null) {
          context.engine().broadcastManager().addJar(Path.of(entry).toUri().toString());
        }
      }
    }
  }

  @Override
  public Serializable readBy(List<Object> functions) throws IOException {
    RunningContext context = RunningContext.active();
    if (context != null && !context.engine().isLocal()) {
      ship(context.engine());
    }
    return VariableSearch.run(loader, functions);
  }

  /** Sends executors, in one jar, the classes that were typed since the last stage. */
  private synchronized void ship(Engine engine) throws IOException {
    if (!engine.equals(supplied)) {
      supplied = engine;
      shippedClasses = 0;
    }
    List<SnippetClass> news = loader.classesFrom(shippedClasses);
    if (news.isEmpty()) {
      return;
    }
    Path jar = newFile("snippets-" + jars++ + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (SnippetClass typed : news) {
        out.putNextEntry(new JarEntry(typed.name().replace('.', '/') + ".class"));
        out.write(typed.bytes());
      }
    }
    engine.broadcastManager().addJar(jar.toUri().toString());
    shippedClasses += news.size();
  }

  /** Stops the application that is running, if one is. */
  void stop(int exitCode) {
    RunningContext context = RunningContext.active();
    if (context != null) {
      context.stop(exitCode);
    }
  }
}
