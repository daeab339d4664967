package bulti.submit.yarn;

import bulti.appmaster.launch.ContainerFile;
import bulti.appmaster.launch.JavaRuntime;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;

/**
 * How containers get Bulti itself.
 *
 * @param classPath empty for the uploaded runtime, which lists its own
 */
record EngineFiles(List<ContainerFile> files, List<String> classPath) {
  /** Puts the engine where nodes can fetch it. */
  interface Source {
    EngineFiles stage(StagingFolder folder, Configuration configuration) throws IOException;
  }

  /** Chooses by the settings. Reading the installed jars begins at once, beside the caller. */
  static Source source(Settings settings) {
    Optional<String> archive = settings.find(YarnSettings.RUNTIME_ARCHIVE);
    if (archive.isPresent()) {
      return (folder, configuration) ->
          ofArchive(ContainerFiles.uri(archive.get()), folder, configuration);
    }
    List<String> jars = settings.get(YarnSettings.RUNTIME_JARS);
    if (!jars.isEmpty()) {
      return (folder, configuration) -> ofJars(jars, folder, configuration);
    }
    BackgroundWork<Map.Entry<String, RuntimeBundle>> reading =
        BackgroundWork.start(
            () -> {
              RuntimeBundle bundle = RuntimeBundle.ofThisJvm();
              return Map.entry(bundle.name(), bundle);
            });
    return (folder, configuration) -> {
      Map.Entry<String, RuntimeBundle> bundle = reading.await();
      FileStatus shared = folder.share(bundle.getKey(), bundle.getValue()::pack);
      return new EngineFiles(
          List.of(
              ContainerFile.of(
                  LaunchPlan.RUNTIME,
                  shared,
                  LocalResourceType.ARCHIVE,
                  LocalResourceVisibility.PRIVATE)),
          List.of());
    };
  }

  /** This JVM's own Java, if the nodes need it now or an earlier submit found that they did. */
  static Optional<ContainerFile> java(StagingFolder folder, boolean needed) throws IOException {
    String name = JavaRuntime.name();
    Optional<FileStatus> archive =
        needed ? Optional.of(folder.share(name, JavaRuntime::pack)) : folder.findShared(name);
    return archive.map(shared -> JavaRuntime.inContainer(shared, LocalResourceVisibility.PRIVATE));
  }

  private static EngineFiles ofArchive(
      URI archive, StagingFolder folder, Configuration configuration) throws IOException {
    ContainerFile file =
        ContainerFiles.stage(
            LaunchPlan.RUNTIME,
            ContainerFiles.withoutAlias(archive),
            LocalResourceType.ARCHIVE,
            "runtime",
            folder,
            configuration);
    return new EngineFiles(List.of(file), List.of(LaunchPlan.RUNTIME + "/*"));
  }

  private static EngineFiles ofJars(
      List<String> patterns, StagingFolder folder, Configuration configuration) throws IOException {
    Map<String, ContainerFile> files = new LinkedHashMap<>();
    List<String> classPath = new ArrayList<>(List.of(LaunchPlan.RUNTIME + "/*"));
    for (String pattern : patterns) {
      URI uri = ContainerFiles.withoutAlias(ContainerFiles.uri(pattern));
      if (uri.getScheme().equals("local")) {
        classPath.add(uri.getPath().replaceFirst("\\*\\.jar$", "*"));
        continue;
      }
      FileStatus[] matches = new Path(uri).getFileSystem(configuration).globStatus(new Path(uri));
      if (matches == null || matches.length == 0) {
        throw new SubmissionException(
            "No file matches " + pattern + " in " + YarnSettings.RUNTIME_JARS.key() + ".");
      }
      for (FileStatus match : matches) {
        String link = LaunchPlan.RUNTIME + "/" + match.getPath().getName();
        if (match.isFile() && !files.containsKey(link)) {
          files.put(
              link,
              ContainerFiles.stage(
                  link,
                  match.getPath().toUri(),
                  LocalResourceType.FILE,
                  "runtime",
                  folder,
                  configuration));
        }
      }
    }
    return new EngineFiles(List.copyOf(files.values()), classPath);
  }
}
