package bulti.ui.rest;

import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.status.Metric;
import bulti.driver.status.StageStatus;
import bulti.driver.status.TaskStatus;
import bulti.driver.status.Totals;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Stages and tasks as JSON. */
final class StageJson {
  private StageJson() {}

  static String statusOf(StageStatus stage) {
    return switch (stage.span().state()) {
      case RUNNING -> "ACTIVE";
      case SUCCEEDED -> "COMPLETE";
      case PENDING, FAILED, SKIPPED -> stage.span().state().name();
    };
  }

  static ObjectNode stage(StageStatus stage) {
    Totals totals = stage.totals();
    ObjectNode node =
        RestJson.JSON
            .objectNode()
            .put("status", statusOf(stage))
            .put("stageId", stage.id())
            .put("attemptId", stage.attempt())
            .put("name", stage.info().site().toString())
            .put("details", "")
            .put("schedulingPool", "default")
            .put("numTasks", stage.planned())
            .put("numActiveTasks", totals.running())
            .put("numCompleteTasks", totals.succeeded())
            .put("numFailedTasks", totals.failed())
            .put("numKilledTasks", totals.killed())
            .put("numCompletedIndices", Math.min(stage.planned(), totals.succeeded()))
            .put("executorRunTime", totals.of(Metric.RUN_MILLIS))
            .put("jvmGcTime", totals.of(Metric.GC_MILLIS))
            .put("resultSize", totals.of(Metric.RESULT_BYTES))
            .put("memoryBytesSpilled", totals.of(Metric.SPILLED_BYTES))
            .put("diskBytesSpilled", totals.of(Metric.SPILLED_BYTES))
            .put("peakExecutionMemory", totals.of(Metric.PEAK_MEMORY_BYTES))
            .put("inputBytes", totals.of(Metric.INPUT_BYTES))
            .put("inputRecords", totals.of(Metric.INPUT_RECORDS))
            .put("outputBytes", totals.of(Metric.OUTPUT_BYTES))
            .put("outputRecords", totals.of(Metric.OUTPUT_RECORDS))
            .put("shuffleFetchWaitTime", totals.of(Metric.FETCH_WAIT_MILLIS))
            .put("shuffleRemoteBytesRead", totals.of(Metric.SHUFFLE_REMOTE_BYTES))
            .put("shuffleReadBytes", totals.of(Metric.SHUFFLE_READ_BYTES))
            .put("shuffleReadRecords", totals.of(Metric.SHUFFLE_READ_RECORDS))
            .put("shuffleWriteBytes", totals.of(Metric.SHUFFLE_WRITTEN_BYTES))
            .put("shuffleWriteRecords", totals.of(Metric.SHUFFLE_WRITTEN_RECORDS));
    RestJson.putTimes(node, stage.span());
    Optional.ofNullable(stage.span().failure()).ifPresent(why -> node.put("failureReason", why));
    ArrayNode datasets = node.putArray("rddIds");
    stage.info().datasets().forEach(dataset -> datasets.add(dataset.id()));
    return node.set("accumulatorUpdates", accumulators(stage.accumulators(), false));
  }

  static String statusOf(TaskStatus task) {
    TaskEnding ending = task.ending();
    return ending == null
        ? "RUNNING"
        : switch (ending) {
          case SUCCEEDED -> "SUCCESS";
          case KILLED -> "KILLED";
          case FAILED, FETCH_FAILED, EXECUTOR_LOST -> "FAILED";
        };
  }

  static ObjectNode task(TaskStatus task, long now) {
    TaskInfo info = task.info();
    ObjectNode node =
        RestJson.JSON
            .objectNode()
            .put("taskId", info.id())
            .put("index", info.partition())
            .put("attempt", info.attempt())
            .put("partitionId", info.partition())
            .put("launchTime", RestJson.date(info.launchTime()))
            .put("duration", task.millis(now))
            .put("executorId", info.executor())
            .put("host", info.host())
            .put("status", statusOf(task))
            .put("taskLocality", info.locality().name())
            .put("speculative", info.speculative());
    if (!task.reason().isEmpty()) {
      node.put("errorMessage", task.reason());
    }
    node.set("accumulatorUpdates", accumulators(task.accumulators(), true));
    ObjectNode metrics = node.putObject("taskMetrics");
    name((metric, path) -> parentOf(metrics, path).put(leafOf(path), task.of(metric)), false);
    long remote = task.of(Metric.SHUFFLE_REMOTE_BYTES);
    metrics
        .withObjectProperty("shuffleReadMetrics")
        .put("localBytesRead", task.of(Metric.SHUFFLE_READ_BYTES) - remote);
    return node;
  }

  static ObjectNode summary(StageStatus stage, List<Double> quantiles) {
    ObjectNode node = RestJson.JSON.objectNode();
    quantiles.forEach(node.putArray("quantiles")::add);
    name(
        (metric, path) -> {
          ArrayNode values = parentOf(node, path).putArray(leafOf(path));
          for (long value : stage.quantiles(metric, quantiles)) {
            values.add((double) value);
          }
        },
        true);
    return node;
  }

  /** Spark names a few metrics differently in a summary and in a task. */
  private static void name(BiConsumer<Metric, String> naming, boolean summary) {
    naming.accept(Metric.RUN_MILLIS, "executorRunTime");
    naming.accept(Metric.GC_MILLIS, "jvmGcTime");
    naming.accept(Metric.RESULT_BYTES, "resultSize");
    naming.accept(Metric.SPILLED_BYTES, "memoryBytesSpilled");
    naming.accept(Metric.SPILLED_BYTES, "diskBytesSpilled");
    naming.accept(Metric.PEAK_MEMORY_BYTES, "peakExecutionMemory");
    naming.accept(Metric.INPUT_BYTES, "inputMetrics.bytesRead");
    naming.accept(Metric.INPUT_RECORDS, "inputMetrics.recordsRead");
    naming.accept(Metric.OUTPUT_BYTES, "outputMetrics.bytesWritten");
    naming.accept(Metric.OUTPUT_RECORDS, "outputMetrics.recordsWritten");
    naming.accept(Metric.FETCH_WAIT_MILLIS, "shuffleReadMetrics.fetchWaitTime");
    naming.accept(Metric.SHUFFLE_REMOTE_BYTES, "shuffleReadMetrics.remoteBytesRead");
    if (summary) {
      naming.accept(Metric.RUN_MILLIS, "duration");
      naming.accept(Metric.SHUFFLE_READ_BYTES, "shuffleReadMetrics.readBytes");
      naming.accept(Metric.SHUFFLE_READ_RECORDS, "shuffleReadMetrics.readRecords");
      naming.accept(Metric.SHUFFLE_WRITTEN_BYTES, "shuffleWriteMetrics.writeBytes");
      naming.accept(Metric.SHUFFLE_WRITTEN_RECORDS, "shuffleWriteMetrics.writeRecords");
    } else {
      naming.accept(Metric.SHUFFLE_READ_RECORDS, "shuffleReadMetrics.recordsRead");
      naming.accept(Metric.SHUFFLE_WRITTEN_BYTES, "shuffleWriteMetrics.bytesWritten");
      naming.accept(Metric.SHUFFLE_WRITTEN_RECORDS, "shuffleWriteMetrics.recordsWritten");
    }
  }

  private static ObjectNode parentOf(ObjectNode root, String path) {
    int dot = path.indexOf('.');
    return dot < 0 ? root : root.withObjectProperty(path.substring(0, dot));
  }

  private static String leafOf(String path) {
    return path.substring(path.indexOf('.') + 1);
  }

  private static ArrayNode accumulators(List<AccumulatorValue> values, boolean ofTask) {
    return RestJson.array(
        values.stream()
            .map(
                each ->
                    RestJson.JSON
                        .objectNode()
                        .put("id", each.id())
                        .put("name", each.name())
                        .put("value", each.total())
                        .put("update", ofTask ? each.value() : null)));
  }
}
