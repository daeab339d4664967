package bulti.ui.finding;

import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.status.Metric;
import bulti.driver.status.Totals;
import bulti.ui.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notices a dataset that two slow stages both computed. */
final class Recomputations {
  private static final long LEAST_MILLIS = 500;
  private static final int MOST_REMEMBERED = 10_000;

  /** The stage that first computed each dataset, and its tasks' time. */
  private final Map<Integer, Computed> computed = new LinkedHashMap<>();

  private record Computed(int stage, long millis) {}

  @Nullable Finding stageSucceeded(StageInfo stage, Totals totals) {
    long millis = totals.of(Metric.RUN_MILLIS);
    if (millis < LEAST_MILLIS || stage.tasks() < stage.datasets().get(0).partitions()) {
      return null;
    }
    Finding finding = null;
    for (PlanNodeInfo dataset : computedBy(stage, totals)) {
      Computed earlier = computed.putIfAbsent(dataset.id(), new Computed(stage.id(), millis));
      if (finding == null && earlier != null && earlier.stage != stage.id()) {
        finding =
            Finding.of(
                Finding.Kind.RECOMPUTATION,
                dataset.site(),
                stage.id(),
                Math.min(millis, earlier.millis) / stage.tasks(),
                "This RDD was computed in stage "
                    + earlier.stage
                    + " and again in stage "
                    + stage.id()
                    + ", whose tasks took "
                    + Words.time(millis)
                    + ".",
                "If it is costly to make and fits, call cache() on it before its first use.");
      }
    }
    Iterator<Integer> oldest = computed.keySet().iterator();
    while (computed.size() > MOST_REMEMBERED) {
      oldest.next();
      oldest.remove();
    }
    return finding;
  }

  /** From the last dataset back to the persisted ones. A collection in memory costs nothing. */
  private static List<PlanNodeInfo> computedBy(StageInfo stage, Totals totals) {
    Set<Integer> needed = new HashSet<>(Set.of(stage.datasets().get(0).id()));
    List<PlanNodeInfo> found = new ArrayList<>();
    for (PlanNodeInfo dataset : stage.datasets()) {
      boolean free = dataset.parents().isEmpty() && totals.of(Metric.INPUT_BYTES) == 0;
      if (needed.contains(dataset.id()) && !dataset.storage().keeps() && !free) {
        found.add(dataset);
        needed.addAll(dataset.parents());
      }
    }
    return found;
  }
}
