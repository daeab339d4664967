package bulti.ui;

import bulti.core.message.ExecutorAddress;
import bulti.core.plan.CallSite;
import bulti.core.plan.Storage;
import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskMetrics.HeavyKey;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.event.Locality;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.List;
import java.util.Map;

/** Plays events, for applications too large or too far away to run in a test. */
public final class Script {
  private final Listener listener;
  public long time = 1_700_000_000_000L;
  private long tasks;

  public Script(Listener listener, Settings settings, String... proxies) {
    this.listener = listener;
    listener.on(
        new Event.ApplicationStarted(
            time, "application_1_2", null, "scripted", "ann", settings, List.of(proxies)));
    ExecutorAddress address = new ExecutorAddress("1", "host", 1, List.of());
    Map<String, String> logs =
        Map.of("stdout", "http://host/stdout", "stderr", "javascript:alert(1)");
    listener.on(new Event.ExecutorAdded(time, new ExecutorInfo(address, 1, 1 << 20, logs)));
  }

  public static StageInfo stage(int id, String operation, int partitions) {
    CallSite site = new CallSite(operation, "Job.java:" + (id + 1));
    PlanNodeInfo dataset = new PlanNodeInfo(id, site, null, Storage.NONE, partitions, List.of());
    return new StageInfo(id, site, partitions, false, List.of(), List.of(dataset));
  }

  /** Starts a job of this one stage, with the stage's id. */
  public void begin(StageInfo stage) {
    listener.on(new Event.JobStarted(time, stage.id(), stage.site(), List.of(stage), Map.of()));
    listener.on(new Event.StageSubmitted(time, stage, 0, stage.tasks(), stage.id(), Map.of()));
  }

  public TaskInfo launch(StageInfo stage, int partition) {
    TaskInfo task =
        new TaskInfo(
            tasks++, stage.id(), 0, partition, 0, "1", "host", Locality.NO_PREF, false, time);
    listener.on(new Event.TaskStarted(time, task));
    return task;
  }

  /** A task with many records has them under one key, {@code secret-key}. */
  public void task(StageInfo stage, int partition, long millis, long records) {
    TaskInfo task = launch(stage, partition);
    TaskMetrics metrics = new TaskMetrics();
    metrics.runNanos = millis * 1_000_000;
    metrics.shuffleReadRecords = records;
    metrics.heaviestKey = records > 1000 ? new HeavyKey("secret-key", records) : null;
    time += millis;
    listener.on(
        new Event.TaskEnded(time, task, TaskEnding.SUCCEEDED, "", null, metrics, List.of()));
  }

  public void end(StageInfo stage) {
    listener.on(new Event.StageEnded(time, stage, 0, null, List.of()));
    listener.on(new Event.JobEnded(time, stage.id(), null, false));
  }

  public void job(int id, int partitions, long millisEach) {
    StageInfo stage = stage(id, "count", partitions);
    begin(stage);
    for (int partition = 0; partition < partitions; partition++) {
      task(stage, partition, millisEach, 1);
    }
    end(stage);
  }

  public void skewedJob(int id) {
    StageInfo stage = stage(id, "groupByKey", 2);
    begin(stage);
    task(stage, 0, 10, 10);
    task(stage, 1, 2000, 1_000_000);
    end(stage);
  }
}
