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
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** An application's findings, one for each kind and line of code. The status's lock guards them. */
public final class Findings implements Listener {
  private static final int MOST_KEPT = 100;
  private static final int MOST_STAGES = 1000;

  private final ApplicationStatus status;
  private final Recomputations recomputations = new Recomputations();
  private final List<Finding> findings = new ArrayList<>();

  /** The same before they were merged, by the latest stages that had any. */
  private final NavigableMap<Integer, List<Finding>> byStage = new TreeMap<>();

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
      listed = withRunning(findings, stage -> true);
      listedAt = now;
    }
    return listed;
  }

  /** Only what these stages showed, in their own words and with their own keys. */
  public List<Finding> ofStages(Collection<Integer> stages) {
    List<Finding> merged = new ArrayList<>();
    for (int stage : stages) {
      byStage.getOrDefault(stage, List.of()).forEach(finding -> add(finding, merged));
    }
    return withRunning(merged, stages::contains);
  }

  private List<Finding> withRunning(List<Finding> ended, IntPredicate wanted) {
    List<Finding> sorted = new ArrayList<>(ended);
    for (StageStatus stage : status.stages().running()) {
      if (wanted.test(stage.id()) && !stage.info().datasets().isEmpty()) {
        for (Finding finding : StageRules.checkSoFar(stage, status)) {
          add(finding, sorted);
        }
      }
    }
    if (sorted.size() > 1) {
      sorted.sort(Comparator.comparingLong(Finding::costMillis).reversed());
    }
    return List.copyOf(sorted);
  }

  private void keep(Finding finding) {
    add(finding, findings);
    add(finding, byStage.computeIfAbsent(finding.stage(), stage -> new ArrayList<>()));
    if (byStage.size() > MOST_STAGES) {
      byStage.pollFirstEntry();
    }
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
    for (Finding finding : StageRules.check(stage, status, event.time(), idle)) {
      keep(finding);
    }
    Finding again =
        event.failure() == null ? recomputations.stageSucceeded(event.stage(), stage) : null;
    if (again != null) {
      keep(again);
    }
    for (Map.Entry<Integer, Integer> entry : displaced.entrySet()) {
      CacheStatus cache = status.cache(entry.getKey());
      if (cache != null) {
        keep(eviction(cache, entry.getValue(), stage));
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
