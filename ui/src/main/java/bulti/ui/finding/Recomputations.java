package bulti.ui.finding;

import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.status.Metric;
import bulti.driver.status.StageStatus;
import bulti.ui.text.Words;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notices a costly dataset that two stages both computed. */
final class Recomputations {
  private static final long LEAST_MILLIS = 500;
  private static final long LEAST_PERCENT = 20;
  private static final int MOST_REMEMBERED = 10_000;

  /** The stage that first computed each dataset. */
  private final Map<Integer, Integer> firstStages = new LinkedHashMap<>();

  @Nullable Finding stageSucceeded(StageInfo info, StageStatus stage) {
    if (info.tasks() < info.datasets().get(0).partitions()) {
      return null;
    }
    StageStatus.Repetition repetition = stage.repetition();
    Finding finding = null;
    for (PlanNodeInfo dataset : info.datasets()) {
      Integer first = firstStages.putIfAbsent(dataset.id(), info.id());
      if (first != null
          && first != info.id()
          && repetition != null
          && repetition.dataset() == dataset.id()) {
        double share = (double) repetition.nanos() / Math.max(1, repetition.runNanos());
        finding = weigh(dataset, first, stage, share);
      }
    }
    Iterator<Integer> oldest = firstStages.keySet().iterator();
    while (firstStages.size() > MOST_REMEMBERED) {
      oldest.next();
      oldest.remove();
    }
    return finding;
  }

  private static @Nullable Finding weigh(
      PlanNodeInfo dataset, int first, StageStatus stage, double share) {
    long millis = Math.round(share * stage.totals().of(Metric.RUN_MILLIS));
    // A collection in memory gains nothing from a cache.
    boolean free = dataset.parents().isEmpty() && stage.totals().of(Metric.INPUT_BYTES) == 0;
    if (free || millis < LEAST_MILLIS || 100 * share < LEAST_PERCENT) {
      return null;
    }
    return Finding.of(
        Finding.Kind.RECOMPUTATION,
        dataset.site(),
        stage.id(),
        Math.round(share * stage.span().millis(0)),
        "This RDD was computed in stage "
            + first
            + " and again in stage "
            + stage.id()
            + ", whose tasks spent about "
            + Words.time(millis)
            + " on it.",
        "If it fits in memory, call cache() on it before its first use.");
  }
}
