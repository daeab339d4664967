package bulti.shell;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** What outlives JShell's resets: the context, and every class that was typed. */
public final class Session implements AutoCloseable {
  private final SnippetLoader loader;
  private final JavaSparkContext context;
  private final Path folder;
  private final Set<String> libraries;
  private int generations;
  private int jars;

  /** Starts the context, and becomes the calling thread's session. */
  Session(ClassLoader users, List<String> classPath) throws IOException {
    libraries = new HashSet<>(classPath);
    loader = new SnippetLoader(users, this);
    Thread.currentThread().setContextClassLoader(loader);
    context = new JavaSparkContext(new SparkConf());
    context.setInterruptOnCancel(true);
    folder = Files.createTempDirectory("bulti-shell-");
    // The hook that this registers also runs after System.exit or SIGTERM, latest file first.
    folder.toFile().deleteOnExit();
  }

  /** The session of the shell that this thread belongs to. */
  public static Session current() {
    return ((SnippetLoader) Thread.currentThread().getContextClassLoader()).session();
  }

  public JavaSparkContext context() {
    return context;
  }

  SnippetLoader loader() {
    return loader;
  }

  /** A path in the session's private folder, which is deleted when the process ends. */
  Path newFile(String name) {
    Path file = folder.resolve(name);
    file.toFile().deleteOnExit();
    return file;
  }

  /** Counts JShell's fresh starts, from 0. */
  int nextGeneration() {
    return generations++;
  }

  /** Makes classes known to the driver and to every later task. */
  void publish(List<SnippetClass> classes) throws IOException {
    classes.forEach(loader::add);
    if (context.sc().isStopped()) {
      return;
    }
    Path jar = newFile("snippets-" + jars++ + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (SnippetClass typed : classes) {
        out.putNextEntry(new JarEntry(typed.name().replace('.', '/') + ".class"));
        out.write(typed.bytes());
      }
    }
    context.addJar(jar.toUri().toString());
  }

  /** Gives the driver and the executors the jars on a class path that they lack. */
  void addLibraries(String classPath) throws IOException {
    for (String entry : classPath.split(File.pathSeparator)) {
      if (libraries.add(entry)) {
        loader.addLibrary(Path.of(entry).toUri().toURL());
        context.addJar(Path.of(entry).toUri().toString());
      }
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
