package bulti.driver.simulation;

import bulti.core.message.BlockId;
import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.plan.PlanNode;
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

  private final Simulation environment;
  private final SplittableRandom random;
  private int budget;
  private double faultRate;
  private double throwRate;
  private double repeatRate;
  private double straggleRate;
  private int longestDelay = 2;
  private int slowness = 1;
  private double refusalRate;
  private String badHost;

  /** Nothing goes wrong until {@link #unleash}. */
  Faults(Simulation environment) {
    this.environment = environment;
    this.random = environment.random;
  }

  void unleash(int width) {
    budget = random.nextInt(12);
    faultRate = random.nextDouble() * 2 / width;
    throwRate = random.nextInt(3) == 0 ? random.nextDouble(0.15) : 0;
    repeatRate = random.nextDouble(0.2);
    straggleRate = random.nextDouble(0.1);
    longestDelay = random.nextBoolean() ? 5 : 400;
    slowness = random.nextInt(3) == 0 ? 8 : 1;
    refusalRate = random.nextInt(3) == 0 ? 0.5 : 0;
    badHost = random.nextInt(6) == 0 ? environment.host(0) : null;
  }

  boolean isUnleashed() {
    return faultRate > 0;
  }

  long delay() {
    return random.nextInt(longestDelay);
  }

  long duration() {
    return random.nextDouble() < straggleRate
        ? random.nextInt(8000)
        : slowness * random.nextInt(100, 300);
  }

  boolean failsOn(String host) {
    return random.nextDouble() < (host.equals(badHost) ? 0.7 : throwRate);
  }

  boolean repeats() {
    return random.nextDouble() < repeatRate;
  }

  /** Whether a host that is asked for an executor has no room. */
  boolean isFull() {
    return random.nextDouble() < refusalRate;
  }

  void afterOrderToAdopt(SimulatedExecutor heir) {
    if (budget > 0 && random.nextInt(6) == 0) {
      budget--;
      environment.time.after(
          random.nextInt(longestDelay + 200),
          () -> {
            if (random.nextBoolean()) {
              kill(heir, Blame.APPLICATION, CRASH);
            } else {
              cutOff(heir);
            }
          });
    }
  }

  void afterTask(TaskInfo task) {
    if (budget > 0 && random.nextDouble() < faultRate) {
      budget--;
      environment.time.after(random.nextInt(400), () -> strike(task));
    }
  }

  private void strike(TaskInfo task) {
    SimulatedExecutor victim = environment.executors.get(task.executor());
    switch (random.nextInt(12)) {
      case 0, 1 -> kill(victim, Blame.APPLICATION, CRASH);
      case 2 -> kill(victim, Blame.CLUSTER, "It was preempted.");
      case 3 -> {
        for (SimulatedExecutor executor : List.copyOf(environment.executors.values())) {
          if (executor.address.host().equals(task.host())) {
            executor.files.clear();
            kill(executor, Blame.CLUSTER, "Its node was lost.");
          }
        }
        if (random.nextBoolean()) {
          environment.time.after(
              random.nextInt(3000), () -> environment.deliver(new Signal.HostLost(task.host())));
        }
      }
      case 4 -> cutOff(victim);
      case 5, 6 -> victim.files.removeIf(file -> random.nextInt(3) == 0);
      case 7 -> {
        for (BlockId block : List.copyOf(victim.cache.keySet())) {
          if (!victim.dead && random.nextBoolean()) {
            victim.evict(block);
          }
        }
      }
      case 8 -> {
        environment.deliver(new Signal.HostDraining(task.host(), true));
        environment.time.after(
            random.nextInt(5000),
            () -> environment.deliver(new Signal.HostDraining(task.host(), false)));
      }
      case 9 ->
          environment.deliver(new Signal.TaskKilled(task.id() + random.nextInt(5), true, "asked"));
      case 10 -> {
        SimulatedJob job = environment.jobs.get(random.nextInt(environment.jobs.size()));
        job.cancelled = true;
        environment.deliver(new Signal.JobsCancelled(spec -> spec.id() == job.id, "on purpose"));
      }
      default -> {
        PlanNode dataset = environment.plan.pick(random);
        dataset.setStorage(Storage.NONE);
        environment.deliver(new Signal.Unpersisted(dataset.id(), new CompletableFuture<>()));
      }
    }
  }

  private void cutOff(SimulatedExecutor victim) {
    victim.cutOff = true;
    announceLoss(victim, Blame.APPLICATION, CRASH);
  }

  private void kill(SimulatedExecutor victim, Blame blame, String reason) {
    victim.dead = true;
    announceLoss(victim, blame, reason);
  }

  /** The driver hears late, and twice. */
  private void announceLoss(SimulatedExecutor victim, Blame blame, String reason) {
    Signal loss = new Signal.ExecutorLost(victim.address.id(), blame, reason);
    environment.time.after(random.nextInt(1500), () -> environment.deliver(loss));
    environment.time.after(random.nextInt(3000), () -> environment.deliver(loss));
  }
}
