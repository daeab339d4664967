package bulti.python;

import bulti.core.settings.Settings;
import bulti.driver.Engine;
import bulti.driver.broadcast.BroadcastManager;
import bulti.executor.cache.MemorySettings;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The requests of Python's {@code SparkContext}, but for those that make datasets. */
final class ContextRequests implements RequestTable {
  /**
   * The broadcast lasts while this can be reached: from Python, or from a dataset that reads it.
   */
  private record Shared(long id) {}

  static Settings systemSettings() {
    Map<String, String> values = new HashMap<>();
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        values.put(key, System.getProperty(key));
      }
    }
    return new Settings(values);
  }

  @Override
  public String name() {
    return "context";
  }

  @Override
  public @Nullable Object answer(Request request) throws IOException {
    switch (request.operation()) {
      case "defaults" -> {
        return systemSettings().values();
      }
      case "getProperty" -> {
        return System.getProperty(request.text());
      }
      case "start" -> {
        return start(request);
      }
      case "setProperty" -> System.setProperty(request.text(), request.text());
      case "uncaught" -> request.bridge().setUncaught(request.text());
      case "stop" -> request.bridge().stopContext(request.integer());
      default -> {
        return query(request, request.context());
      }
    }
    return null;
  }

  private static List<?> start(Request request) throws IOException {
    Settings settings = new Settings(request.texts()).with(MemorySettings.IS_PYTHON.key(), "true");
    PythonContext context = PythonContext.start(settings, request.text(), request.bytes());
    request.bridge().setContext(context);
    Engine engine = context.engine();
    return Arrays.asList(
        engine.settings().values(),
        context.spark().version(),
        engine.startTime(),
        engine.application().user(),
        engine.defaultParallelism(),
        engine.broadcastManager().filesFolder().toString(),
        context.accumulator());
  }

  private static @Nullable Object query(Request request, PythonContext context) throws IOException {
    Engine engine = context.engine();
    SparkContext spark = context.spark();
    return switch (request.operation()) {
      case "updates" -> context.takeUpdates();
      case "broadcast" -> broadcast(request, engine.broadcastManager());
      case "webAddress" -> engine.webAddress();
      case "files" -> engine.broadcastManager().files();
      case "archives" -> engine.broadcastManager().archives();
      case "checkpointFolder" -> context.running().persistence().checkpointRoot();
      case "getHadoop" -> context.running().hadoop().configuration().get(request.text());
      case "jobsOfGroup" -> boxed(spark.statusTracker().getJobIdsForGroup(request.optionalText()));
      case "activeJobs" -> boxed(spark.statusTracker().getActiveJobIds());
      case "activeStages" -> boxed(spark.statusTracker().getActiveStageIds());
      case "job" -> job(spark.statusTracker().getJobInfo(request.integer()));
      case "stage" -> stage(spark.statusTracker().getStageInfo(request.integer()));
      default -> {
        command(request, context);
        yield null;
      }
    };
  }

  private static void command(Request request, PythonContext context) {
    SparkContext spark = context.spark();
    BroadcastManager broadcasts = context.engine().broadcastManager();
    switch (request.operation()) {
      case "unpersistBroadcast" ->
          broadcasts.unpersist(request.kept(Shared.class).id, request.flag());
      case "destroyBroadcast" -> broadcasts.destroy(request.kept(Shared.class).id, request.flag());
      case "addFile" -> spark.addFile(request.text(), request.flag());
      case "addArchive" -> spark.addArchive(request.text());
      case "setCheckpointFolder" -> spark.setCheckpointDir(request.text());
      case "setLogLevel" -> spark.setLogLevel(request.text());
      case "setHadoop" ->
          context.running().hadoop().configuration().set(request.text(), request.text());
      case "unsetHadoop" -> context.running().hadoop().configuration().unset(request.text());
      case "cancelGroup" -> spark.cancelJobGroup(request.text());
      case "cancelTag" -> spark.cancelJobsWithTag(request.text());
      case "cancelAll" -> spark.cancelAllJobs();
      default -> throw request.unknown();
    }
  }

  private static List<Long> broadcast(Request request, BroadcastManager broadcasts)
      throws IOException {
    Shared shared = new Shared(broadcasts.broadcast(request.bytes()));
    broadcasts.releaseWhenUnreachable(shared.id, shared);
    return List.of(shared.id, request.keep(shared));
  }

  private static @Nullable List<?> job(Option<SparkJobInfo> found) {
    if (found.isEmpty()) {
      return null;
    }
    SparkJobInfo job = found.get();
    return List.of(job.jobId(), boxed(job.stageIds()), job.status().name());
  }

  private static @Nullable List<?> stage(Option<SparkStageInfo> found) {
    if (found.isEmpty()) {
      return null;
    }
    SparkStageInfo stage = found.get();
    return List.of(
        stage.stageId(),
        stage.currentAttemptId(),
        stage.name(),
        stage.numTasks(),
        stage.numActiveTasks(),
        stage.numCompletedTasks(),
        stage.numFailedTasks());
  }

  private static List<Integer> boxed(int[] numbers) {
    return Arrays.stream(numbers).boxed().toList();
  }
}
