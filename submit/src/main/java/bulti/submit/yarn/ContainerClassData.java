package bulti.submit.yarn;

import bulti.appmaster.launch.LaunchPlan;
import bulti.core.files.FileTrees;
import bulti.core.jvm.JvmOptions;
import bulti.core.log.Log;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The class-data archive with which containers start. A JVM takes it only if it is the JVM that
 * made it and finds the same jars, with the same times, at the same paths. So it is made from the
 * relative paths of a container, and any other JVM passes it over in silence.
 */
final class ContainerClassData {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** What containers load beyond the classes of spark-submit's training, which meets no cluster. */
  private static final Pattern FOR_CONTAINERS =
      Pattern.compile(
          String.join(
              "|",
              "bulti/.*",
              "io/netty/(bootstrap|buffer|channel|util)/.*",
              "org/apache/hadoop/(ipc|security/proto|security/token|net|io/retry)/.*",
              "org/apache/hadoop/hdfs/(client/impl/|net/|protocol/|protocolPB/|shortcircuit/|util/)?[^/]*",
              "org/apache/hadoop/hdfs/protocol/(datatransfer/.*|proto/(Hdfs|DataTransfer)Protos[^/]*)",
              "org/apache/hadoop/yarn/(api/(records|protocolrecords|impl)|client/api|security)/.*",
              "org/apache/hadoop/yarn/proto/Yarn(|Service|SecurityToken)Protos.*"));

  private ContainerClassData() {}

  /**
   * Finds the archive in spark-submit's cache, or makes it there. Without that cache there is none.
   */
  static Optional<Path> of(RuntimeBundle bundle) throws IOException {
    String cacheFolder = System.getProperty("bulti.cache");
    if (cacheFolder == null) {
      return Optional.empty();
    }
    Path trained = Path.of(cacheFolder, "classes");
    Path archive = Path.of(cacheFolder, "containers.jsa");
    try (FileChannel turn =
            FileChannel.open(
                Path.of(cacheFolder, "containers.lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        FileLock lock = turn.lock()) {
      if (!Files.exists(archive)) {
        System.err.println(
            "Preparing Bulti's containers for quick starts, once for this build and JVM...");
        make(bundle, trained, archive);
      }
      return Optional.of(archive);
    } catch (IOException e) {
      Log.of(ContainerClassData.class)
          .warn("Containers will start without class-data sharing: " + e);
      return Optional.empty();
    }
  }

  private static void make(RuntimeBundle bundle, Path trained, Path archive) throws IOException {
    Path work = Files.createTempDirectory(trained.getParent(), "containers");
    Files.createSymbolicLink(
        work.resolve(LaunchPlan.RUNTIME),
        Path.of(System.getProperty("bulti.jars")).toAbsolutePath());

    List<String> classes = new ArrayList<>(Files.readAllLines(trained));
    for (Path jar : bundle.files().values()) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        zip.stream()
            .map(ZipEntry::getName)
            .filter(name -> name.endsWith(".class") && FOR_CONTAINERS.matcher(name).matches())
            .forEach(name -> classes.add(name.substring(0, name.length() - ".class".length())));
      }
    }
    Files.write(work.resolve("classes"), classes);
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xshare:dump",
            "-Xmx1g",
            "-XX:SharedClassListFile=classes",
            "-XX:SharedArchiveFile=archive",
            "-cp",
            bundle.classPathInContainer());
    builder.environment().keySet().removeAll(JvmOptions.VARIABLES);
    Process dump =
        builder
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(work.resolve("log").toFile())
            .start();
    try (ExitHook hook = new ExitHook(dump::destroyForcibly)) {
      if (dump.onExit()
              .completeOnTimeout(dump, PATIENCE.toSeconds(), TimeUnit.SECONDS)
              .join()
              .isAlive()
          || dump.exitValue() != 0) {
        dump.destroyForcibly();
        throw new IOException("see " + work.resolve("log"));
      }
    }
    Files.move(work.resolve("archive"), archive, StandardCopyOption.ATOMIC_MOVE);
    FileTrees.delete(work);
  }
}
