package bulti.ui.finding;

import bulti.driver.event.PlanNodeInfo;
import bulti.driver.status.Metric;
import bulti.driver.status.StageStatus;
import bulti.driver.status.Stages;
import bulti.driver.status.TaskStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the dataset at which a stage takes in its records, where skew and spills are mended. */
final class StageOrigin {
  private StageOrigin() {}

  /** Its largest task's grouping, else the reader of its largest shuffle, else its source. */
  static PlanNodeInfo of(StageStatus stage, Stages stages) {
    List<PlanNodeInfo> datasets = stage.info().datasets();
    TaskStatus largest = stage.largest();
    int grouping = largest == null ? -1 : largest.mainGrouping().orElse(-1);
    return datasets.stream()
        .filter(dataset -> dataset.id() == grouping)
        .findFirst()
        .or(() -> readerOfLargestShuffle(stage, stages))
        .orElse(datasets.get(datasets.size() - 1));
  }

  private static Optional<PlanNodeInfo> readerOfLargestShuffle(StageStatus stage, Stages stages) {
    if (stage.totals().of(Metric.SHUFFLE_READ_RECORDS) < stage.totals().of(Metric.INPUT_RECORDS)) {
      return Optional.empty();
    }
    return stage.info().parents().stream()
        .map(stages::latest)
        .filter(parent -> parent != null && !parent.info().datasets().isEmpty())
        .max(Comparator.comparingLong(parent -> parent.totals().of(Metric.SHUFFLE_WRITTEN_RECORDS)))
        .map(parent -> parent.info().datasets().get(0).id())
        .flatMap(
            written ->
                stage.info().datasets().stream()
                    .filter(dataset -> dataset.parents().contains(written))
                    .findFirst());
  }
}
