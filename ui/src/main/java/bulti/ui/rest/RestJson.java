package bulti.ui.rest;

import bulti.core.message.ThreadStack;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.CacheStatus;
import bulti.driver.status.CacheStatus.Holding;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.Metric;
import bulti.driver.status.Span;
import bulti.driver.status.Totals;
import bulti.ui.text.Platform;
import bulti.ui.text.Words;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Applications, jobs, executors and RDDs as JSON. */
final class RestJson {
  static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS'GMT'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private RestJson() {}

  static String date(long millis) {
    return DATE.format(Instant.ofEpochMilli(millis));
  }

  static ArrayNode array(Stream<? extends JsonNode> elements) {
    return JSON.arrayNode().addAll(elements.toList());
  }

  static ObjectNode application(ApplicationStatus status) {
    ObjectNode application =
        JSON.objectNode().put("id", status.start().id()).put("name", status.start().name());
    application.putArray("attempts").add(attempt(status));
    return application;
  }

  static ObjectNode attempt(ApplicationStatus status) {
    Event.ApplicationStarted start = status.start();
    long end = status.end() == null ? -1 : status.now();
    ObjectNode attempt = JSON.objectNode();
    if (start.attempt() != null) {
      attempt.put("attemptId", start.attempt());
    }
    return attempt
        .put("startTime", date(start.time()))
        .put("endTime", date(end))
        .put("lastUpdated", date(status.now()))
        .put("duration", status.now() - start.time())
        .put("sparkUser", start.user())
        .put("completed", status.end() != null)
        .put("appSparkVersion", Platform.SPARK_VERSION)
        .put("startTimeEpoch", start.time())
        .put("endTimeEpoch", end)
        .put("lastUpdatedEpoch", status.now());
  }

  static ObjectNode job(JobStatus job) {
    ObjectNode node = JSON.objectNode().put("jobId", job.id()).put("name", job.site().toString());
    Optional.ofNullable(job.description()).ifPresent(words -> node.put("description", words));
    Optional.ofNullable(job.group()).ifPresent(group -> node.put("jobGroup", group));
    putTimes(node, job.span());
    job.stages().forEach(node.putArray("stageIds")::add);
    job.tags().forEach(node.putArray("jobTags")::add);
    node.putObject("killedTasksSummary");
    Totals totals = job.totals();
    return node.put("status", job.span().state().name())
        .put("numTasks", job.allTasks())
        .put("numActiveTasks", totals.running())
        .put("numCompletedTasks", totals.succeeded())
        .put("numSkippedTasks", job.skippedTasks())
        .put("numFailedTasks", totals.failed())
        .put("numKilledTasks", totals.killed())
        .put("numCompletedIndices", Math.min(job.allTasks(), totals.succeeded()))
        .put("numActiveStages", job.runningStages())
        .put("numCompletedStages", job.succeededStages())
        .put("numSkippedStages", job.skippedStages())
        .put("numFailedStages", job.failedStages());
  }

  static void putTimes(ObjectNode node, Span span) {
    if (span.hasBegun()) {
      node.put("submissionTime", date(span.start()));
    }
    if (span.hasEnded()) {
      node.put("completionTime", date(span.end(0)));
    }
  }

  static ObjectNode executor(ApplicationStatus status, ExecutorStatus executor) {
    Totals totals = executor.totals();
    Holding held = status.cachedOn(executor.id());
    int taskCores = Math.max(1, status.start().settings().get(CoreSettings.TASK_CPUS));
    ObjectNode node =
        JSON.objectNode()
            .put("id", executor.id())
            .put("hostPort", hostAndPort(executor))
            .put("isActive", executor.isAlive())
            .put("rddBlocks", held.blocks())
            .put("memoryUsed", held.memoryBytes())
            .put("diskUsed", held.diskBytes())
            .put("totalCores", executor.info().cores())
            .put("maxTasks", executor.info().cores() / taskCores)
            .put("activeTasks", totals.running())
            .put("failedTasks", totals.failed())
            .put("completedTasks", totals.succeeded())
            .put(
                "totalTasks",
                totals.running() + totals.failed() + totals.succeeded() + totals.killed())
            .put("totalDuration", totals.of(Metric.RUN_MILLIS))
            .put("totalGCTime", totals.of(Metric.GC_MILLIS))
            .put("totalInputBytes", totals.of(Metric.INPUT_BYTES))
            .put("totalShuffleRead", totals.of(Metric.SHUFFLE_READ_BYTES))
            .put("totalShuffleWrite", totals.of(Metric.SHUFFLE_WRITTEN_BYTES))
            .put("maxMemory", executor.info().memoryBytes())
            .put("addTime", date(executor.span().start()));
    if (!executor.isAlive()) {
      node.put("removeTime", date(executor.span().end(0)))
          .put("removeReason", executor.span().failure());
    }
    executor.info().logs().forEach(node.putObject("executorLogs")::put);
    return node;
  }

  static ObjectNode thread(ThreadStack thread) {
    ObjectNode node =
        JSON.objectNode()
            .put("threadId", thread.id())
            .put("threadName", thread.name())
            .put("threadState", thread.state().name())
            .put("blockedByLock", thread.lock());
    if (thread.lockOwner() >= 0) {
      node.put("blockedByThreadId", thread.lockOwner());
    }
    ArrayNode frames = node.putObject("stackTrace").putArray("elems");
    thread.frames().forEach(frame -> frames.add(frame.text() + "\n"));
    return node;
  }

  private static String hostAndPort(ExecutorStatus executor) {
    return executor.info().address().host() + ":" + executor.info().address().port();
  }

  static ObjectNode rdd(ApplicationStatus status, CacheStatus cache) {
    Holding all = cache.inAll();
    ObjectNode node =
        JSON.objectNode()
            .put("id", cache.info().id())
            .put("name", cache.name())
            .put("numPartitions", cache.info().partitions())
            .put("numCachedPartitions", cache.partitions())
            .put("storageLevel", Words.level(cache.info().storage()))
            .put("memoryUsed", all.memoryBytes())
            .put("diskUsed", all.diskBytes());
    ArrayNode distribution = node.putArray("dataDistribution");
    for (ExecutorStatus executor : status.executors()) {
      Holding held = cache.on(executor.id());
      if (held.blocks() > 0) {
        distribution
            .addObject()
            .put("address", hostAndPort(executor))
            .put("memoryUsed", held.memoryBytes())
            .put("diskUsed", held.diskBytes());
      }
    }
    return node;
  }

  static ObjectNode environment(Settings settings) {
    ObjectNode node = JSON.objectNode();
    node.putObject("runtime")
        .put("javaVersion", Platform.javaVersion())
        .put("javaHome", System.getProperty("java.home"))
        .put("scalaVersion", Platform.SCALA_VERSION);
    Secrets secrets = new Secrets(settings);
    node.set("sparkProperties", pairs(secrets.hide(settings.values())));
    node.set("systemProperties", pairs(Platform.systemProperties()));
    for (String empty :
        List.of("hadoopProperties", "metricsProperties", "classpathEntries", "resourceProfiles")) {
      node.putArray(empty);
    }
    return node;
  }

  private static ArrayNode pairs(Map<String, String> values) {
    return array(
        values.entrySet().stream()
            .map(pair -> JSON.arrayNode().add(pair.getKey()).add(pair.getValue())));
  }
}
