package bulti.testing.chaos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One thing that goes wrong in a run.
 *
 * @param step how far the job has come when it strikes. Unlike a time, that holds on any machine.
 * @param victim picks among the executors, nodes or files that there then are
 */
record Fault(Kind kind, int step, int victim) {
  /** What happens to the victim. */
  enum Kind {
    KILL,
    TERMINATE,
    FREEZE,
    /**
     * Frozen for about as long as the driver bears silence, so that it may wake to find itself
     * lost.
     */
    PAUSE,
    STOP_NODE,
    /** All shuffle data of one executor is deleted, while it lives on. */
    LOSE_FILES
  }

  /**
   * Two or three faults of executors, one of a node and at times one of a disk, in the order in
   * which they strike.
   */
  static List<Fault> plan(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Kind> kinds = new ArrayList<>(List.of(Kind.KILL, Kind.STOP_NODE));
    kinds.add(random.nextBoolean() ? Kind.FREEZE : Kind.PAUSE);
    if (random.nextBoolean()) {
      kinds.add(random.nextBoolean() ? Kind.KILL : Kind.TERMINATE);
    }
    List<Fault> faults = new ArrayList<>();
    for (Kind kind : kinds) {
      faults.add(
          new Fault(kind, random.nextInt(1, NightlyJob.STEPS), random.nextInt(Integer.MAX_VALUE)));
    }
    if (random.nextBoolean()) {
      faults.add(
          new Fault(
              Kind.LOSE_FILES,
              random.nextInt(NightlyJob.PARTITIONS, NightlyJob.STEPS - NightlyJob.PARTITIONS),
              random.nextInt(Integer.MAX_VALUE)));
    }
    faults.sort(Comparator.comparingInt(Fault::step));
    return faults;
  }
}
