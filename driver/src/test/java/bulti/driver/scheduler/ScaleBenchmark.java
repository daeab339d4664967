package bulti.driver.scheduler;

import bulti.core.plan.PlanNode;
import bulti.core.plan.ShuffleId;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.SplittableRandom;

/** Prints how fast the scheduler places tasks, and what a large shuffle costs it in memory. */
public final class ScaleBenchmark {
  private static final int EXECUTORS = 1_000;
  private static final int HOSTS = 500;

  private ScaleBenchmark() {}

  public static void main(String[] args) {
    for (int round = 1; round <= 5; round++) {
      place();
    }
    System.out.printf("a shuffle of 20,000 by 20,000 partitions: %.1f MiB of heap%n", shuffle());
  }

  /** Each task has three replicas. The time includes planning the job and taking its results. */
  private static void place() {
    Rig rig = cluster();
    SplittableRandom random = new SplittableRandom(1);
    PlanNode input =
        rig.plans.numbers(
            100_000, partition -> random.ints(3, 0, HOSTS).mapToObj(ScaleBenchmark::host).toList());
    long start = System.nanoTime();
    long startCpu = cpuNanos();
    Rig.Watch job = rig.submit(input);
    int tasks = rig.finish();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!job.succeeded()) {
      throw new IllegalStateException("The job did not finish.");
    }
    System.out.printf(
        "%,d tasks on 1,000 executors: %,.0f a second, %,.0f a second of this thread's CPU%n",
        tasks, tasks / seconds, tasks * 1e9 / (cpuNanos() - startCpu));
  }

  /** Measured when every output is registered and listed, and half the readers are done. */
  private static double shuffle() {
    long before = usedHeap();
    Rig rig = cluster();
    PlanNode shuffled = rig.plans.shuffle(20_000, rig.plans.numbers(20_000));
    rig.submit(shuffled);
    for (int task = 0; task < 30_000; task++) {
      rig.succeed(rig.running.values().iterator().next());
    }
    Objects.requireNonNull(rig.scheduler.mapOutputs(new ShuffleId(shuffled.id(), 0)));
    rig.orders.clear();
    long after = usedHeap();
    rig.finish();
    return (after - before) / 1048576.0;
  }

  private static Rig cluster() {
    Rig rig = new Rig();
    for (int executor = 0; executor < EXECUTORS; executor++) {
      rig.add("e" + executor, host(executor % HOSTS), 4);
    }
    return rig;
  }

  private static String host(int index) {
    return "rack" + index / 20 + "/host" + index;
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
