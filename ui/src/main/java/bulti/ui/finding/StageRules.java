package bulti.ui.finding;

import bulti.core.plan.CallSite;
import bulti.core.settings.CoreSettings;
import bulti.driver.event.Event;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.Metric;
import bulti.driver.status.StageStatus;
import bulti.driver.status.Stages;
import bulti.driver.status.TaskStatus;
import bulti.driver.status.Totals;
import bulti.executor.cache.MemorySettings;
import bulti.ui.finding.Finding.Kind;
import bulti.ui.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * What can be told from one stage's figures. Each rule has a floor below which nobody would care.
 */
final class StageRules {
  private static final long SKEW_LEAST_RECORDS = 100_000;
  private static final long SKEW_FACTOR = 4;
  private static final long STRAGGLER_LEAST_MILLIS = 15_000;
  private static final long HANG_LEAST_MILLIS = 14_000;
  private static final long IDLE_LEAST_MILLIS = 1000;
  private static final long GC_LEAST_MILLIS = 1000;
  private static final long GC_LEAST_PERCENT = 25;
  private static final long LEAST_FAR_TASKS = 4;

  /** About what a disk writes and reads back, and what a network carries. */
  private static final long BYTES_PER_MILLI = 100_000;

  private final StageStatus stage;
  private final Stages stages;
  private final boolean local;
  private final boolean python;
  private final Totals totals;
  private final long millis;
  private final List<Finding> found = new ArrayList<>();

  private StageRules(StageStatus stage, ApplicationStatus status, long now) {
    this.stages = status.stages();
    this.python = status.start().settings().get(MemorySettings.IS_PYTHON);
    this.local = CoreSettings.isLocal(status.start().settings());
    this.stage = stage;
    this.totals = stage.totals();
    this.millis = stage.span().millis(now);
  }

  /** {@code idleSlots} is how many more tasks could have run during all of the stage. */
  static List<Finding> check(
      StageStatus stage, ApplicationStatus status, long now, long idleSlots) {
    StageRules rules = new StageRules(stage, status, now);
    rules.skew(now);
    rules.spill();
    rules.fewPartitions(idleSlots);
    rules.garbageCollection();
    rules.locality();
    return rules.found;
  }

  /** What already shows in a stage that has not ended. */
  static List<Finding> checkSoFar(StageStatus stage, ApplicationStatus status) {
    return check(stage, status, status.now(), 0);
  }

  private void skew(long now) {
    if (totals.succeeded() < stage.planned()) {
      unfinishedTask(now);
      return;
    }
    TaskStatus largest = stage.largest();
    long others = totals.succeeded() - 1;
    if (largest == null || others < 1) {
      return;
    }
    long all = totals.of(Metric.RECORDS_IN);
    long usual = (all - largest.recordsRead()) / others;
    if (largest.recordsRead() < Math.max(SKEW_LEAST_RECORDS, SKEW_FACTOR * usual)) {
      straggler(now);
      return;
    }
    long own = largest.of(Metric.RUN_MILLIS);

    found.add(
        Finding.of(
                Kind.SKEW,
                origin(),
                stage.id(),
                Math.max(0, own - (totals.of(Metric.RUN_MILLIS) - own) / others),
                "One task read "
                    + Words.count(largest.recordsRead(), "record")
                    + " in "
                    + Words.time(own)
                    + "; the others read "
                    + Words.number(usual)
                    + " on average.",
                skewAdvice(largest))
            .withKeys(stage.heavyKeys()));
  }

  private String skewAdvice(TaskStatus largest) {
    if (largest.mainGrouping().isPresent()) {
      return StageOrigin.of(stage, stages).parents().size() > 1
          ? "Broadcast the smaller side and look its values up in a map, or filter the heaviest keys out and treat them apart."
          : "Combine before the shuffle with reduceByKey or aggregateByKey, or split the heaviest keys with a random suffix.";
    }
    return largest.of(Metric.SHUFFLE_READ_RECORDS) > largest.of(Metric.INPUT_RECORDS)
        ? "Too many keys fall into one partition. Use a partitioner that spreads them, or split the heaviest keys with a random suffix."
        : "Make the input's files more even, or compress them in a way that splits, such as bzip2.";
  }

  private void straggler(long now) {
    if (millis < STRAGGLER_LEAST_MILLIS || stage.tasks().size() < 4) {
      return;
    }
    TaskStatus slowest =
        Collections.max(
            stage.tasks(), Comparator.comparingLong(task -> task.of(Metric.RUN_MILLIS)));
    long median = stage.spread(Metric.RUN_MILLIS)[2];
    long worst = slowest.of(Metric.RUN_MILLIS);
    if (worst >= Math.max(STRAGGLER_LEAST_MILLIS, SKEW_FACTOR * median) && 2 * worst >= millis) {
      add(
          Kind.SKEW,
          stage.info().site(),
          slowest.millis(now) - median,
          "Partition "
              + slowest.info().partition()
              + " took "
              + Words.time(worst)
              + " on "
              + slowest.info().host()
              + "; the median is "
              + Words.time(median)
              + ".",
          "If some records cost more than others, spread them with repartition. If the host is"
              + " slow, set spark.speculation=true.");
    }
  }

  /** A task's records are counted when it ends, so until then only its time can tell. */
  private void unfinishedTask(long now) {
    TaskStatus oldest =
        millis < STRAGGLER_LEAST_MILLIS ? null : stage.oldestUnfinished().orElse(null);
    if (oldest == null) {
      return;
    }
    Event.TaskSampled sample = oldest.sample();
    String frame = sample == null ? "" : sample.userFrame();
    String unfinished =
        "Partition "
            + oldest.info().partition()
            + " is unfinished after "
            + Words.time(oldest.millis(now))
            + " on "
            + oldest.info().host();
    long median = stage.spread(Metric.RUN_MILLIS)[2];
    boolean late = oldest.millis(now) >= Math.max(STRAGGLER_LEAST_MILLIS, SKEW_FACTOR * median);
    boolean alone = 2 * totals.succeeded() >= stage.planned();
    if (late
        && sample != null
        && sample.waitingMillis() >= HANG_LEAST_MILLIS
        && (alone || !frame.isEmpty())) {
      add(
          Kind.HANG,
          stage.info().site(),
          oldest.millis(now) - median,
          unfinished
              + ". For "
              + Words.time(sample.waitingMillis())
              + " it has waited at "
              + (frame.isEmpty() ? sample.frames().stream().findFirst().orElse("?") : frame)
              + ".",
          "Give the call that waits there a time limit. The stage's page has the whole stack.");
    } else if (late && alone) {
      add(
          Kind.SKEW,
          origin(),
          oldest.millis(now) - median,
          unfinished
              + "; the median is "
              + Words.time(median)
              + "."
              + (frame.isEmpty() ? "" : " It was last seen at " + frame + "."),
          "Look for a key or a file that is far larger than the others. If the host is slow, set spark.speculation=true.");
    }
  }

  private void spill() {
    long spilled = totals.of(Metric.SPILLED_BYTES);
    if (spilled > 0) {
      TaskStatus largest = stage.largest();
      boolean skewed = found.stream().anyMatch(finding -> finding.kind() == Kind.SKEW);
      add(
          Kind.SPILL,
          totals.of(Metric.SHUFFLE_READ_BYTES) > 0
                  || (largest != null && largest.mainGrouping().isPresent())
              ? origin()
              : stage.info().site(),
          spilled / BYTES_PER_MILLI,
          "Tasks wrote " + Words.bytes(spilled) + " to disk that did not fit in their memory.",
          (skewed
                  ? "Mend the skew, since more partitions do not divide a key"
                  : "Use more than " + Words.count(stage.info().tasks(), "partition"))
              + ", or raise "
              + memorySetting()
              + ".");
    }
  }

  private String memorySetting() {
    if (!local) {
      return "spark.executor.memory";
    }
    return python ? "spark.python.worker.memory" : "spark.driver.memory";
  }

  private void fewPartitions(long idleSlots) {
    int partitions = stage.planned();
    boolean whole = partitions == stage.info().datasets().get(0).partitions();
    if (whole && idleSlots >= partitions && millis >= IDLE_LEAST_MILLIS && isBusy()) {
      long slots = partitions + idleSlots;
      add(
          Kind.FEW_PARTITIONS,
          origin(),
          millis * idleSlots / slots,
          "The stage ran "
              + Words.count(partitions, "task")
              + " for "
              + Words.time(millis)
              + " where "
              + Words.number(slots)
              + " could run at once.",
          "Ask for at least " + slots + " partitions, here or with repartition.");
    }
  }

  /** Waiting for executors to start is not the fault of the partitions. */
  private boolean isBusy() {
    return totals.of(Metric.RUN_MILLIS) >= IDLE_LEAST_MILLIS * stage.planned();
  }

  private void garbageCollection() {
    long lost = totals.of(Metric.GC_MILLIS);
    long run = totals.of(Metric.RUN_MILLIS);
    if (lost >= GC_LEAST_MILLIS && 100 * lost >= GC_LEAST_PERCENT * run) {
      add(
          Kind.GARBAGE_COLLECTION,
          stage.info().site(),
          millis * lost / Math.max(1, run),
          "Tasks lost "
              + Words.time(lost)
              + ", "
              + Words.percent(lost, run)
              + " of their time, to garbage collection.",
          "Keep fewer objects alive: cache with MEMORY_ONLY_SER, hold less in your functions, or"
              + " raise the heap.");
    }
  }

  private void locality() {
    long far = totals.far();
    if (far >= LEAST_FAR_TASKS && far > totals.near()) {
      add(
          Kind.POOR_LOCALITY,
          origin(),
          totals.of(Metric.INPUT_BYTES) / BYTES_PER_MILLI * far / (far + totals.near()),
          Words.number(far)
              + " of "
              + Words.count(far + totals.near(), "task")
              + " ran on a host that does not hold their input.",
          "Use more, smaller executors so that more hosts have one, raise spark.locality.wait, or"
              + " give the input more replicas.");
    }
  }

  private CallSite origin() {
    return StageOrigin.of(stage, stages).site();
  }

  private void add(Kind kind, CallSite site, long cost, String observation, String advice) {
    found.add(Finding.of(kind, site, stage.id(), cost, observation, advice));
  }
}
