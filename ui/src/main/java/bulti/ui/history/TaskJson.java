package bulti.ui.history;

import bulti.core.message.RemoteFailure;
import bulti.core.task.TaskMetrics;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.Locality;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;

/** The lines of tasks, written and read. A task's heaviest key is users' data, and is left out. */
final class TaskJson {
  /** Spark's History Server passes over an event whose class it does not know. */
  static final String SAMPLE = "BultiTaskSampled";

  private static final long NANOS_PER_MILLI = 1_000_000;

  private TaskJson() {}

  static ObjectNode start(Event.TaskStarted started) {
    return line("TaskStart", started.task());
  }

  static ObjectNode end(Event.TaskEnded ended, boolean writesShuffle) {
    TaskEnding ending = ended.ending();
    ObjectNode line =
        line("TaskEnd", ended.task())
            .put("Task Type", writesShuffle ? "ShuffleMapTask" : "ResultTask");
    line.withObjectProperty("Task Info")
        .put("Finish Time", ended.time())
        .put("Failed", ending != TaskEnding.SUCCEEDED && ending != TaskEnding.KILLED)
        .put("Killed", ending == TaskEnding.KILLED)
        .set("Accumulables", accumulators(ended.accumulators(), "Update"));
    line.set("Task End Reason", reason(ended));
    return line.set("Task Metrics", metrics(ended.metrics()));
  }

  static ObjectNode sample(Event.TaskSampled sampled) {
    ObjectNode line =
        EventJson.JSON
            .objectNode()
            .put("Event", SAMPLE)
            .put("Timestamp", sampled.time())
            .put("Task ID", sampled.task())
            .put("User Frame", sampled.userFrame())
            .put("Waiting Time", sampled.waitingMillis());
    sampled.frames().forEach(line.putArray("Frames")::add);
    return line;
  }

  static Event.TaskSampled readSample(JsonNode line) {
    return new Event.TaskSampled(
        line.path("Timestamp").asLong(),
        line.required("Task ID").asLong(),
        line.path("User Frame").asText(),
        line.path("Frames").valueStream().map(JsonNode::asText).toList(),
        line.path("Waiting Time").asLong());
  }

  private static ObjectNode line(String kind, TaskInfo task) {
    ObjectNode line =
        EventJson.line(kind)
            .put("Stage ID", task.stage())
            .put("Stage Attempt ID", task.stageAttempt());
    line.putObject("Task Info")
        .put("Task ID", task.id())
        .put("Index", task.partition())
        .put("Attempt", task.attempt())
        .put("Partition ID", task.partition())
        .put("Launch Time", task.launchTime())
        .put("Executor ID", task.executor())
        .put("Host", task.host())
        .put("Locality", task.locality().name())
        .put("Speculative", task.speculative())
        .put("Getting Result Time", 0)
        .put("Finish Time", 0)
        .put("Failed", false)
        .put("Killed", false)
        .putArray("Accumulables");
    return line;
  }

  static TaskInfo readInfo(JsonNode line) {
    JsonNode info = line.required("Task Info");
    return new TaskInfo(
        info.required("Task ID").asLong(),
        line.required("Stage ID").asInt(),
        line.path("Stage Attempt ID").asInt(),
        info.path("Index").asInt(),
        info.path("Attempt").asInt(),
        info.path("Executor ID").asText(),
        info.path("Host").asText(),
        Locality.valueOf(info.path("Locality").asText()),
        info.path("Speculative").asBoolean(),
        info.path("Launch Time").asLong());
  }

  static Event.TaskEnded readEnd(JsonNode line) {
    JsonNode why = line.required("Task End Reason");
    TaskEnding ending =
        switch (why.path("Reason").asText()) {
          case "Success" -> TaskEnding.SUCCEEDED;
          case "FetchFailed" -> TaskEnding.FETCH_FAILED;
          case "ExecutorLostFailure" -> TaskEnding.EXECUTOR_LOST;
          case "TaskKilled", "TaskCommitDenied" -> TaskEnding.KILLED;
          default -> TaskEnding.FAILED;
        };
    String reason =
        Stream.of("Bulti Reason", "Description", "Message", "Loss Reason", "Kill Reason")
            .filter(why::hasNonNull)
            .map(field -> why.path(field).asText())
            .findFirst()
            .orElse("");
    String trace = why.path("Full Stack Trace").asText();
    return new Event.TaskEnded(
        line.path("Task Info").path("Finish Time").asLong(),
        readInfo(line),
        ending,
        reason,
        trace.isEmpty() ? null : RemoteFailure.described(reason, trace),
        readMetrics(line.path("Task Metrics")),
        readAccumulators(line.path("Task Info"), "Update"));
  }

  private static ObjectNode reason(Event.TaskEnded ended) {
    ObjectNode why = EventJson.JSON.objectNode();
    String reason = ended.reason();
    return switch (ended.ending()) {
      case SUCCEEDED -> why.put("Reason", "Success");
      case KILLED -> why.put("Reason", "TaskKilled").put("Kill Reason", reason);
      case EXECUTOR_LOST ->
          why.put("Reason", "ExecutorLostFailure")
              .put("Executor ID", ended.task().executor())
              .put("Exit Caused By App", true)
              .put("Loss Reason", reason);
      case FETCH_FAILED ->
          why.put("Reason", "FetchFailed")
              .putNull("Block Manager Address")
              .put("Shuffle ID", -1)
              .put("Map ID", -1)
              .put("Map Index", -1)
              .put("Reduce ID", ended.task().partition())
              .put("Message", reason);
      case FAILED -> {
        RemoteFailure exception = ended.exception();
        String[] summary = (exception == null ? reason : exception.summary()).split(": ", 2);
        why.put("Reason", "ExceptionFailure")
            .put("Class Name", summary[0])
            .put("Description", summary[summary.length - 1])
            .put("Full Stack Trace", exception == null ? reason : exception.trace())
            .put("Bulti Reason", reason);
        why.putArray("Stack Trace");
        why.putArray("Accumulator Updates");
        yield why;
      }
    };
  }

  private static ObjectNode metrics(TaskMetrics task) {
    ObjectNode metrics =
        EventJson.JSON
            .objectNode()
            .put("Executor Deserialize Time", 0)
            .put("Executor Run Time", task.runNanos / NANOS_PER_MILLI)
            .put("Peak Execution Memory", task.peakMemoryBytes)
            .put("Result Size", task.resultBytes)
            .put("JVM GC Time", task.gcMillis)
            .put("Result Serialization Time", 0)
            .put("Memory Bytes Spilled", task.spilledBytes)
            .put("Disk Bytes Spilled", task.spilledBytes);
    if (task.groupedRecords > 0) {
      metrics
          .putObject("Bulti Grouped")
          .put("RDD ID", task.groupedDataset)
          .put("Records", task.groupedRecords);
    }
    if (task.repeatedNanos > 0) {
      metrics
          .putObject("Bulti Repeated")
          .put("RDD ID", task.repeatedDataset)
          .put("Nanos", task.repeatedNanos);
    }
    metrics
        .putObject("Shuffle Read Metrics")
        .put("Remote Blocks Fetched", 0)
        .put("Local Blocks Fetched", 0)
        .put("Fetch Wait Time", task.fetchWaitNanos / NANOS_PER_MILLI)
        .put("Remote Bytes Read", task.shuffleRemoteBytes)
        .put("Local Bytes Read", task.shuffleLocalBytes)
        .put("Total Records Read", task.shuffleReadRecords);
    metrics
        .putObject("Shuffle Write Metrics")
        .put("Shuffle Bytes Written", task.shuffleWrittenBytes)
        .put("Shuffle Write Time", 0)
        .put("Shuffle Records Written", task.shuffleWrittenRecords);
    metrics
        .putObject("Input Metrics")
        .put("Bytes Read", task.inputBytes)
        .put("Records Read", task.inputRecords);
    metrics
        .putObject("Output Metrics")
        .put("Bytes Written", task.outputBytes)
        .put("Records Written", task.outputRecords);
    return metrics;
  }

  private static TaskMetrics readMetrics(JsonNode metrics) {
    TaskMetrics task = new TaskMetrics();
    task.runNanos = metrics.path("Executor Run Time").asLong() * NANOS_PER_MILLI;
    task.peakMemoryBytes = metrics.path("Peak Execution Memory").asLong();
    task.resultBytes = metrics.path("Result Size").asLong();
    task.gcMillis = metrics.path("JVM GC Time").asLong();
    task.spilledBytes = metrics.path("Disk Bytes Spilled").asLong();
    task.groupedDataset = metrics.at("/Bulti Grouped/RDD ID").asInt();
    task.groupedRecords = metrics.at("/Bulti Grouped/Records").asLong();
    task.repeatedDataset = metrics.at("/Bulti Repeated/RDD ID").asInt();
    task.repeatedNanos = metrics.at("/Bulti Repeated/Nanos").asLong();
    JsonNode read = metrics.path("Shuffle Read Metrics");
    task.fetchWaitNanos = read.path("Fetch Wait Time").asLong() * NANOS_PER_MILLI;
    task.shuffleRemoteBytes = read.path("Remote Bytes Read").asLong();
    task.shuffleLocalBytes = read.path("Local Bytes Read").asLong();
    task.shuffleReadRecords = read.path("Total Records Read").asLong();
    task.shuffleWrittenBytes = metrics.at("/Shuffle Write Metrics/Shuffle Bytes Written").asLong();
    task.shuffleWrittenRecords =
        metrics.at("/Shuffle Write Metrics/Shuffle Records Written").asLong();
    task.inputBytes = metrics.at("/Input Metrics/Bytes Read").asLong();
    task.inputRecords = metrics.at("/Input Metrics/Records Read").asLong();
    task.outputBytes = metrics.at("/Output Metrics/Bytes Written").asLong();
    task.outputRecords = metrics.at("/Output Metrics/Records Written").asLong();
    return task;
  }

  static ArrayNode accumulators(List<AccumulatorValue> values, String field) {
    ArrayNode array = EventJson.JSON.arrayNode();
    for (AccumulatorValue value : values) {
      array
          .addObject()
          .put("ID", value.id())
          .put("Name", value.name())
          .put("Value", value.total())
          .put(field, value.value())
          .put("Internal", false)
          .put("Count Failed Values", false);
    }
    return array;
  }

  static List<AccumulatorValue> readAccumulators(JsonNode info, String field) {
    return info.path("Accumulables")
        .valueStream()
        .filter(each -> !each.path("Internal").asBoolean())
        .map(
            each ->
                new AccumulatorValue(
                    each.path("ID").asLong(),
                    each.path("Name").asText(),
                    each.path(field).asText(),
                    each.path("Value").asText()))
        .toList();
  }
}
