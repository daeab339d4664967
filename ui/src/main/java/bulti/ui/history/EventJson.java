package bulti.ui.history;

import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.plan.Storage;
import bulti.core.settings.Secrets;
import bulti.driver.event.Event;
import bulti.driver.event.JobProperties;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import bulti.ui.text.Platform;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Events as Spark's log has them. Fields whose names begin with {@code Bulti} carry what only a
 * report needs; Spark passes over them.
 */
final class EventJson {
  static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final Secrets secrets;
  private final BitSet endedStages = new BitSet();
  private final Map<Integer, Event.StageSubmitted> runningStages = new HashMap<>();
  private final Map<String, ExecutorAddress> executors = new HashMap<>();

  EventJson(Secrets secrets) {
    this.secrets = secrets;
  }

  List<ObjectNode> linesOf(Event event) {
    if (event instanceof Event.TaskStarted started) {
      return List.of(TaskJson.start(started));
    } else if (event instanceof Event.TaskEnded ended) {
      Event.StageSubmitted stage = runningStages.get(ended.task().stage());
      return List.of(TaskJson.end(ended, stage != null && stage.stage().writesShuffle()));
    } else if (event instanceof Event.StageSubmitted submitted) {
      runningStages.put(submitted.stage().id(), submitted);
      ObjectNode line = line("StageSubmitted").set("Stage Info", stage(submitted));
      return List.of(line.set("Properties", hidden(submitted.properties())));
    } else if (event instanceof Event.StageEnded ended) {
      return List.of(stageEnd(ended));
    } else if (event instanceof Event.JobStarted started) {
      return List.of(jobStart(started));
    } else if (event instanceof Event.JobEnded ended) {
      return List.of(jobEnd(ended));
    } else if (event instanceof Event.TaskSampled sampled) {
      return List.of(TaskJson.sample(sampled));
    } else if (event instanceof Event.BlockUpdated updated) {
      return List.of(block(updated));
    } else if (event instanceof Event.DatasetUnpersisted unpersisted) {
      return List.of(line("UnpersistRDD").put("RDD ID", unpersisted.dataset()));
    } else if (event instanceof Event.ExecutorAdded added) {
      return executorAdded(added);
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executors.remove(removed.executor());
      return List.of(
          line("ExecutorRemoved")
              .put("Timestamp", removed.time())
              .put("Executor ID", removed.executor())
              .put("Removed Reason", removed.reason()));
    } else if (event instanceof Event.ApplicationStarted started) {
      return applicationStart(started);
    }
    int exitCode = ((Event.ApplicationEnded) event).exitCode();
    return List.of(line("ApplicationEnd").put("Timestamp", event.time()).put("ExitCode", exitCode));
  }

  static ObjectNode line(String kind) {
    return JSON.objectNode().put("Event", "SparkListener" + kind);
  }

  private List<ObjectNode> applicationStart(Event.ApplicationStarted started) {
    ObjectNode environment = line("EnvironmentUpdate");
    environment
        .putObject("JVM Information")
        .put("Java Home", System.getProperty("java.home"))
        .put("Java Version", Platform.javaVersion())
        .put("Scala Version", Platform.SCALA_VERSION);
    environment.set("Spark Properties", hidden(started.settings().values()));
    environment.set("System Properties", hidden(Platform.systemProperties()));
    environment.putObject("Hadoop Properties");
    environment.putObject("Classpath Entries");
    ObjectNode start =
        line("ApplicationStart")
            .put("App Name", started.name())
            .put("App ID", started.id())
            .put("Timestamp", started.time())
            .put("User", started.user());
    if (started.attempt() != null) {
      start.put("App Attempt ID", started.attempt());
    }
    return List.of(
        line("LogStart").put("Spark Version", Platform.SPARK_VERSION), environment, start);
  }

  private List<ObjectNode> executorAdded(Event.ExecutorAdded added) {
    ExecutorInfo executor = added.executor();
    String id = executor.address().id();
    executors.put(id, executor.address());
    ObjectNode store =
        line("BlockManagerAdded")
            .put("Maximum Memory", executor.memoryBytes())
            .put("Timestamp", added.time());
    store.set("Block Manager ID", manager(id));
    ObjectNode line = line("ExecutorAdded").put("Timestamp", added.time()).put("Executor ID", id);
    ObjectNode info =
        line.putObject("Executor Info")
            .put("Host", executor.address().host())
            .put("Total Cores", executor.cores());
    executor.logs().forEach(info.putObject("Log Urls")::put);
    return List.of(store, line);
  }

  /** Spark insists on a port, which a local executor has not. */
  private ObjectNode manager(String executor) {
    ExecutorAddress address = executors.get(executor);
    return JSON.objectNode()
        .put("Executor ID", executor)
        .put("Host", address == null ? "localhost" : address.host())
        .put("Port", address == null ? 1 : Math.max(1, address.port()));
  }

  /** Spark would show a stage that ran for an earlier job as skipped, if this job listed it too. */
  private ObjectNode jobStart(Event.JobStarted started) {
    ObjectNode line =
        line("JobStart")
            .put("Job ID", started.job())
            .put("Submission Time", started.time())
            .put("Bulti Call Site", started.site().toString());
    ArrayNode stages = line.putArray("Stage Infos");
    ArrayNode ids = line.putArray("Stage IDs");
    ArrayNode reused = line.putArray("Bulti Reused Stages");
    for (StageInfo stage : started.stages()) {
      if (endedStages.get(stage.id())) {
        reused.add(stage(stage, 0, stage.tasks()));
      } else {
        stages.add(stage(stage, 0, stage.tasks()));
        ids.add(stage.id());
      }
    }
    return line.set("Properties", hidden(started.properties()));
  }

  private static ObjectNode jobEnd(Event.JobEnded ended) {
    ObjectNode line =
        line("JobEnd").put("Job ID", ended.job()).put("Completion Time", ended.time());
    ObjectNode result =
        line.putObject("Job Result")
            .put("Result", ended.failure() == null ? "JobSucceeded" : "JobFailed");
    if (ended.cancelled()) {
      line.put("Bulti Cancelled", true);
    }
    if (ended.failure() != null) {
      result.putObject("Exception").put("Message", ended.failure()).putArray("Stack Trace");
    }
    return line;
  }

  private ObjectNode stageEnd(Event.StageEnded ended) {
    Event.StageSubmitted submitted = runningStages.remove(ended.stage().id());
    endedStages.set(ended.stage().id());
    ObjectNode info = stage(Objects.requireNonNull(submitted)).put("Completion Time", ended.time());
    if (ended.failure() != null) {
      info.put("Failure Reason", ended.failure());
    }
    info.set("Accumulables", TaskJson.accumulators(ended.accumulators(), "Value"));
    return line("StageCompleted").set("Stage Info", info);
  }

  private static ObjectNode stage(Event.StageSubmitted submitted) {
    return stage(submitted.stage(), submitted.attempt(), submitted.tasks())
        .put("Submission Time", submitted.time());
  }

  private static ObjectNode stage(StageInfo stage, int attempt, int tasks) {
    ObjectNode info =
        JSON.objectNode()
            .put("Stage ID", stage.id())
            .put("Stage Attempt ID", attempt)
            .put("Stage Name", stage.site().toString())
            .put("Number of Tasks", tasks)
            .put("Details", "")
            .put("Bulti Writes Shuffle", stage.writesShuffle());
    stage.parents().forEach(info.putArray("Parent IDs")::add);
    ArrayNode datasets = info.putArray("RDD Info");
    stage.datasets().forEach(dataset -> datasets.add(dataset(dataset)));
    info.putArray("Accumulables");
    return info;
  }

  private static ObjectNode dataset(PlanNodeInfo dataset) {
    String operation = dataset.site().operation();
    ObjectNode scope =
        JSON.objectNode().put("id", Integer.toString(dataset.id())).put("name", operation);
    ObjectNode info =
        JSON.objectNode()
            .put("RDD ID", dataset.id())
            .put("Name", Objects.requireNonNullElse(dataset.name(), operation))
            .put("Scope", scope.toString())
            .put("Callsite", dataset.site().toString())
            .put("Number of Partitions", dataset.partitions())
            .put("Number of Cached Partitions", 0)
            .put("Memory Size", 0)
            .put("Disk Size", 0);
    dataset.parents().forEach(info.putArray("Parent IDs")::add);
    return info.set("Storage Level", level(dataset.storage()));
  }

  private static ObjectNode level(Storage storage) {
    return JSON.objectNode()
        .put("Use Disk", storage.disk())
        .put("Use Memory", storage.memory())
        .put("Use Off Heap", storage.offHeap())
        .put("Deserialized", storage.deserialized())
        .put("Replication", storage.replicas());
  }

  private ObjectNode block(Event.BlockUpdated updated) {
    BlockStatus status = updated.status();
    boolean onDisk = status.diskBytes() > 0;
    ObjectNode line = line("BlockUpdated");
    ObjectNode info =
        line.putObject("Block Updated Info")
            .put("Block ID", "rdd_" + status.block().dataset() + "_" + status.block().partition())
            .put("Memory Size", status.memoryBytes())
            .put("Disk Size", status.diskBytes())
            .put("Bulti State", status.state().name());
    info.set("Block Manager ID", manager(updated.executor()));
    info.set(
        "Storage Level", level(new Storage(onDisk, status.held() && !onDisk, false, false, 1)));
    return line;
  }

  private ObjectNode hidden(Map<String, String> values) {
    ObjectNode node = JSON.objectNode();
    secrets.hide(values).forEach(node::put);
    for (String label :
        List.of(JobProperties.DESCRIPTION, JobProperties.GROUP, JobProperties.TAGS)) {
      if (values.containsKey(label)) {
        node.put(label, secrets.hideInLabel(values.get(label)));
      }
    }
    return node;
  }
}
