package bulti.driver.simulation;

import bulti.core.message.BlockId;
import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.plan.Dataset;
import bulti.core.plan.Storage;
import bulti.driver.event.TaskInfo;
import bulti.driver.scheduler.Signal;
import bulti.driver.supply.ExecutorPool.Blame;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** What goes wrong in one run. Most faults follow a task's end, which keeps them where work is. */
final class Faults {
  static final String CRASH = "It crashed.";
  static final Outcome THROWN =
      new Outcome.Failed(RemoteFailure.of(new IllegalStateException("thrown on purpose")), true);

  private final Simulation world;
  private final SplittableRandom random;
  private int budget;
  private double faultRate;
  private double throwRate;
  private double repeatRate;
  private double straggleRate;
  private int longestDelay = 2;
  private String badHost;

  /** Nothing goes wrong until {@link #unleash}. */
  Faults(Simulation world) {
    this.world = world;
    this.random = world.random;
  }

  void unleash(int width) {
    budget = random.nextInt(12);
    faultRate = random.nextDouble() * 2 / width;
    throwRate = random.nextInt(3) == 0 ? random.nextDouble(0.15) : 0;
    repeatRate = random.nextDouble(0.2);
    straggleRate = random.nextDouble(0.1);
    longestDelay = random.nextBoolean() ? 5 : 400;
    badHost = random.nextInt(6) == 0 ? world.host(0) : null;
  }

  boolean isUnleashed() {
    return faultRate > 0;
  }

  long delay() {
    return random.nextInt(longestDelay);
  }

  long duration() {
    return random.nextDouble() < straggleRate ? random.nextInt(8000) : random.nextInt(100, 300);
  }

  boolean failsOn(String host) {
    return random.nextDouble() < (host.equals(badHost) ? 0.7 : throwRate);
  }

  boolean repeats() {
    return random.nextDouble() < repeatRate;
  }

  void afterTask(TaskInfo task) {
    if (budget > 0 && random.nextDouble() < faultRate) {
      budget--;
      world.time.after(random.nextInt(400), () -> strike(task));
    }
  }

  private void strike(TaskInfo task) {
    SimulatedExecutor victim = world.executors.get(task.executor());
    switch (random.nextInt(12)) {
      case 0, 1 -> kill(victim, Blame.APPLICATION, CRASH);
      case 2 -> kill(victim, Blame.CLUSTER, "It was preempted.");
      case 3 -> {
        for (SimulatedExecutor executor : List.copyOf(world.executors.values())) {
          if (executor.address.host().equals(task.host())) {
            kill(executor, Blame.CLUSTER, "Its node was lost.");
          }
        }
      }
      case 4 -> {
        victim.cutOff = true;
        announceLoss(victim, Blame.APPLICATION, CRASH);
      }
      case 5, 6 -> victim.files.removeIf(file -> random.nextInt(3) == 0);
      case 7 -> {
        for (BlockId block : List.copyOf(victim.cache.keySet())) {
          if (!victim.dead && random.nextBoolean()) {
            victim.evict(block);
          }
        }
      }
      case 8 -> {
        world.deliver(new Signal.HostDraining(task.host(), true));
        world.time.after(
            random.nextInt(5000), () -> world.deliver(new Signal.HostDraining(task.host(), false)));
      }
      case 9 -> world.deliver(new Signal.TaskKilled(task.id() + random.nextInt(5), true, "asked"));
      case 10 -> {
        SimulatedJob job = world.jobs.get(random.nextInt(world.jobs.size()));
        job.cancelled = true;
        world.deliver(new Signal.JobsCancelled(spec -> spec.id() == job.id, "on purpose"));
      }
      default -> {
        Dataset dataset = world.plan.pick(random);
        dataset.setStorage(Storage.NONE);
        world.deliver(new Signal.Unpersisted(dataset.id(), new CompletableFuture<>()));
      }
    }
  }

  private void kill(SimulatedExecutor victim, Blame blame, String reason) {
    victim.dead = true;
    announceLoss(victim, blame, reason);
  }

  /** The driver hears late, and twice. */
  private void announceLoss(SimulatedExecutor victim, Blame blame, String reason) {
    Signal loss = new Signal.ExecutorLost(victim.address.id(), blame, reason);
    world.time.after(random.nextInt(1500), () -> world.deliver(loss));
    world.time.after(random.nextInt(3000), () -> world.deliver(loss));
  }
}
