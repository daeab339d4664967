package bulti.ui.finding;

import bulti.core.message.BlockStatus;
import bulti.core.settings.CoreSettings;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.CacheStatus;
import bulti.driver.status.StageStatus;
import bulti.ui.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An application's findings, one for each kind and line of code. The status's lock guards them. */
public final class Findings implements Listener {
  private static final int MOST_KEPT = 100;

  private final ApplicationStatus status;
  private final Recomputations recomputations = new Recomputations();
  private final List<Finding> findings = new ArrayList<>();

  /** For each running stage, the most tasks that all stages have wanted during it. */
  private final Map<Integer, Long> demand = new HashMap<>();

  /** For each dataset, the partitions that lost their place since a stage last ended. */
  private final Map<Integer, Integer> displaced = new HashMap<>();

  /** The last answer of {@link #all}, which a report asks for on each of its pages. */
  private @Nullable List<Finding> listed;

  private long listedAt;
  private int taskCores = 1;

  private Findings(ApplicationStatus status) {
    this.status = status;
  }

  /** Findings that follow the status from its first event on, and are read under its lock. */
  public static Findings of(ApplicationStatus status) {
    Findings findings = new Findings(status);
    status.observe(findings);
    return findings;
  }

  @Override
  public void on(Event event) {
    synchronized (status) {
      apply(event);
    }
  }

  private void apply(Event event) {
    listed = null;
    if (event instanceof Event.StageSubmitted) {
      noteDemand();
    } else if (event instanceof Event.StageEnded ended) {
      stageEnded(ended);
    } else if (event instanceof Event.ApplicationStarted started) {
      taskCores = Math.max(1, started.settings().get(CoreSettings.TASK_CPUS));
    } else if (event instanceof Event.BlockUpdated updated) {
      BlockStatus block = updated.status();
      if (block.state() == BlockStatus.State.EVICTED
          || block.state() == BlockStatus.State.MOVED_TO_DISK) {
        displaced.merge(block.block().dataset(), 1, Integer::sum);
      }
    }
  }

  /** Costliest first, with what the running stages show so far. */
  public List<Finding> all() {
    long now = status.now();
    if (listed == null || listedAt != now) {
      List<Finding> sorted = new ArrayList<>(findings);
      for (StageStatus stage : status.stages().running()) {
        if (!stage.info().datasets().isEmpty()) {
          for (Finding finding : StageRules.checkSoFar(stage, now)) {
            add(finding, sorted);
          }
        }
      }
      if (sorted.size() > 1) {
        sorted.sort(Comparator.comparingLong(Finding::costMillis).reversed());
      }
      listed = List.copyOf(sorted);
      listedAt = now;
    }
    return listed;
  }

  private void noteDemand() {
    long wanted = 0;
    for (StageStatus stage : status.stages().running()) {
      wanted += stage.planned();
    }
    for (StageStatus stage : status.stages().running()) {
      demand.put(stage.id(), Math.max(wanted, demand.getOrDefault(stage.id(), 0L)));
    }
  }

  private void stageEnded(Event.StageEnded event) {
    Long wanted = demand.remove(event.stage().id());
    StageStatus stage = status.stages().find(event.stage().id(), event.attempt());
    if (stage == null || wanted == null || event.stage().datasets().isEmpty()) {
      return;
    }
    long idle = status.cores() / taskCores - wanted;
    for (Finding finding : StageRules.check(stage, event.time(), idle)) {
      add(finding, findings);
    }
    Finding again =
        event.failure() == null
            ? recomputations.stageSucceeded(event.stage(), stage.totals())
            : null;
    if (again != null) {
      add(again, findings);
    }
    for (Map.Entry<Integer, Integer> entry : displaced.entrySet()) {
      CacheStatus cache = status.cache(entry.getKey());
      if (cache != null) {
        add(eviction(cache, entry.getValue(), stage), findings);
      }
    }
    displaced.clear();
  }

  private Finding eviction(CacheStatus cache, int partitions, StageStatus stage) {
    int all = Math.max(1, cache.info().partitions());
    boolean toDisk = cache.info().storage().disk();
    return Finding.of(
        Finding.Kind.EVICTION,
        cache.info().site(),
        stage.id(),
        stage.span().millis(status.now()) * Math.min(partitions, all) / all,
        Words.number(Math.min(partitions, all))
            + " of this RDD's "
            + Words.count(all, "partition")
            + " found no room in memory"
            + (toDisk ? ", and went to disk." : ", and must be computed again at the next use."),
        "Unpersist what is no longer needed, raise the heap, or "
            + (toDisk ? "cache less." : "persist with MEMORY_AND_DISK_SER."));
  }

  private static void add(Finding finding, List<Finding> findings) {
    for (int index = 0; index < findings.size(); index++) {
      Finding known = findings.get(index);
      if (known.kind() == finding.kind() && known.site().equals(finding.site())) {
        findings.set(index, known.plus(finding));
        return;
      }
    }
    findings.add(finding);
    if (findings.size() > MOST_KEPT) {
      findings.remove(Collections.min(findings, Comparator.comparingLong(Finding::costMillis)));
    }
  }
}
