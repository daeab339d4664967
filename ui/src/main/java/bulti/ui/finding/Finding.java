package bulti.ui.finding;

import bulti.core.plan.CallSite;
import bulti.core.task.TaskMetrics.HeavyKey;
import java.util.List;

/**
 * Something that cost time.
 *
 * @param site the line of code to look at
 * @param stage the stage that showed it worst
 * @param costMillis a rough guess at the time lost, which only orders findings
 * @param times how many stages showed it at this line
 * @param keys users' data, which no other field holds: only for a viewer who may see keys
 */
public record Finding(
    Kind kind,
    CallSite site,
    int stage,
    String observation,
    String advice,
    long costMillis,
    int times,
    List<HeavyKey> keys) {

  /** What a finding is about. */
  public enum Kind {
    SKEW("Skew"),
    HANG("Hung task"),
    SPILL("Spilling"),
    RECOMPUTATION("Computed again"),
    EVICTION("Cache too small"),
    FEW_PARTITIONS("Idle cores"),
    GARBAGE_COLLECTION("Garbage collection"),
    POOR_LOCALITY("Poor locality");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  static Finding of(
      Kind kind, CallSite site, int stage, long costMillis, String observation, String advice) {
    return new Finding(kind, site, stage, observation, advice, costMillis, 1, List.of());
  }

  Finding withKeys(List<HeavyKey> heaviest) {
    return new Finding(kind, site, stage, observation, advice, costMillis, times, heaviest);
  }

  /** The words of the costlier on average, with the cost of both. */
  Finding plus(Finding other) {
    Finding worse = other.costMillis / other.times > costMillis / times ? other : this;
    return new Finding(
        kind,
        site,
        worse.stage,
        worse.observation,
        worse.advice,
        costMillis + other.costMillis,
        times + other.times,
        worse.keys);
  }
}
