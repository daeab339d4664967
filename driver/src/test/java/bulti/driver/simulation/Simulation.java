package bulti.driver.simulation;

import bulti.core.message.ExecutorAddress;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Terminal;
import bulti.core.plan.UserCode;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.Plans;
import bulti.driver.event.Event;
import bulti.driver.event.JobProperties;
import bulti.driver.scheduler.ActionScope;
import bulti.driver.scheduler.JobSpec;
import bulti.driver.scheduler.Scheduler;
import bulti.driver.scheduler.SchedulerEnvironment;
import bulti.driver.scheduler.SchedulerSettings;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.Planner;
import bulti.driver.stage.StageSpec;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import bulti.driver.supply.ExecutorSupply.Demand;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The real scheduler in a made-up world, all of whose chances come from one seed. */
final class Simulation implements SchedulerEnvironment {
  private static final long PATIENCE_MILLIS = 3_600_000;
  private static final Pattern AVOIDED = Pattern.compile("Tasks that fail on (\\S+) succeed");

  final SplittableRandom random;
  final Timeline time = new Timeline();
  final RandomPlan plan = new RandomPlan();
  final Invariants invariants = new Invariants(this);
  final Faults faults;
  final Scheduler scheduler;
  final Map<String, SimulatedExecutor> executors = new LinkedHashMap<>();
  final Map<Integer, StageSpec> stages = new HashMap<>();
  final List<SimulatedJob> jobs = new ArrayList<>();
  final List<Event> events = new ArrayList<>();
  final List<Demand> demands = new ArrayList<>();

  /** What each task that got to its end made. */
  final Map<Long, Content> contents = new HashMap<>();

  private final Planner planner =
      new Planner(false, hosts -> Maps.toMap(hosts, Simulation::rackOf), (lease, stage) -> {});
  private final Map<Integer, SimulatedJob> jobsByStage = new HashMap<>();
  private final int hosts;
  private final int cores;
  private final int slots;
  private int wanted;
  private int supplied;
  private final Set<String> owedHosts = new TreeSet<>();
  private int unsubmitted;
  private long alarm = Scheduler.NEVER;

  Simulation(SplittableRandom random, Map<String, String> values, int hosts) {
    Settings settings = new Settings(values);
    this.random = random;
    this.hosts = hosts;
    faults = new Faults(this);
    scheduler = new Scheduler(settings, false, this);
    cores = settings.get(CoreSettings.EXECUTOR_CORES);
    slots = cores / settings.get(CoreSettings.TASK_CPUS);
    wanted = SchedulerSettings.initialExecutors(settings);
    deliver(new Signal.Started(wanted * cores));
    supply();
  }

  /** A random cluster, plan, jobs and faults, not yet run. */
  static Simulation of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int size = random.nextInt(500);
    int count = 1 + random.nextInt(size == 0 ? 1000 : size < 10 ? 60 : 6);
    int cpus = random.nextInt(8) == 0 ? 2 : 1;
    Map<String, String> settings = new HashMap<>();
    settings.put("spark.executor.instances", Integer.toString(count));
    settings.put("spark.task.cpus", Integer.toString(cpus));
    settings.put("spark.executor.cores", Integer.toString(cpus + random.nextInt(3)));
    settings.put("spark.speculation", Boolean.toString(random.nextInt(3) == 0));
    settings.put("spark.speculation.quantile", "0.3");
    settings.put("spark.speculation.multiplier", "1.2");
    settings.put("spark.scheduler.mode", random.nextInt(5) == 0 ? "FAIR" : "FIFO");
    settings.put("spark.locality.wait", List.of("0", "200ms", "3s").get(random.nextInt(3)));
    settings.put("spark.dynamicAllocation.enabled", Boolean.toString(random.nextInt(6) == 0));
    settings.put("spark.dynamicAllocation.maxExecutors", Integer.toString(count + 3));
    settings.put("spark.dynamicAllocation.executorIdleTimeout", "1s");
    Simulation environment = new Simulation(random, settings, 1 + random.nextInt(count));
    int width = Math.max(8, count);
    environment.plan.grow(
        random, width, index -> environment.host(index % (environment.hosts + 1)));
    environment.faults.unleash(width);
    for (int job = random.nextInt(1, 5); job > 0; job--) {
      environment.submitLater(random.nextInt(4000), environment.plan.pick(random), null);
    }
    return environment;
  }

  static String rackOf(String host) {
    return "rack-" + Integer.parseInt(host.substring("host-".length())) / 4;
  }

  String host(int index) {
    return "host-" + index;
  }

  SimulatedJob jobOf(int resultStage) {
    return jobsByStage.get(resultStage);
  }

  /** Runs until all jobs and tasks have ended, and checks what must then hold. */
  Simulation run() {
    for (PlanNode dataset : plan.datasets) {
      if (dataset.storage().keeps()) {
        deliver(new Signal.Persisted(dataset.id()));
      }
    }
    long deadline = time.now() + PATIENCE_MILLIS;
    boolean more = true;
    while (more && time.now() < deadline && !isOver()) {
      more = time.step();
    }
    invariants.atRest(jobs);
    return this;
  }

  /** Submits a job that collects every partition. */
  void collect(PlanNode dataset) {
    submit(dataset, IntStream.range(0, dataset.partitions()).boxed().toList(), true, false, null);
  }

  void deliver(Signal signal) {
    invariants.before(signal);
    scheduler.handle(signal);
    // Signals often come in batches.
    setAlarm(random.nextInt(3) == 0 ? time.now() : scheduler.settle());
  }

  boolean mayCommit(long task) {
    boolean granted = scheduler.mayCommit(task);
    if (granted) {
      invariants.granted(task);
    }
    return granted;
  }

  @Override
  public long now() {
    return time.now();
  }

  @Override
  public void post(Signal signal) {
    time.after(0, () -> deliver(signal));
  }

  @Override
  public void publish(Event event) {
    events.add(event);
    invariants.on(event);
    if (event instanceof Event.TaskEnded ended) {
      faults.afterTask(ended.task());
    } else if (event instanceof Event.ExecutorRemoved) {
      supplied--;
      time.after(1, this::supply);
    }
  }

  @Override
  public void publish(Event.TaskEnded event, List<byte[]> accumulators) {
    publish(event);
  }

  @Override
  public void accumulate(int job, List<byte[]> updates) {
    updates.forEach(invariants::accumulated);
  }

  @Override
  public void demand(Demand demand) {
    demands.add(demand);
    wanted = demand.executors();
    owedHosts.clear();
    owedHosts.addAll(demand.shuffleHosts());
    time.after(1, this::supply);
  }

  @Override
  public void release(String executor) {
    executors.get(executor).dead = true;
  }

  @Override
  public void suggestCollection() {}

  @Override
  public void warn(String message) {
    Matcher avoided = AVOIDED.matcher(message);
    if (avoided.lookingAt()) {
      invariants.outputs.avoided(avoided.group(1));
    }
  }

  private boolean isOver() {
    return unsubmitted == 0 && invariants.isQuiet() && jobs.stream().allMatch(job -> job.ended);
  }

  private void setAlarm(long at) {
    if (at < alarm) {
      alarm = at;
      time.after(
          at - time.now(),
          () -> {
            if (alarm == at) {
              alarm = Scheduler.NEVER;
              setAlarm(scheduler.settle());
            }
          });
    }
  }

  private void supply() {
    for (; supplied < wanted; supplied++) {
      int number = executors.size();
      String host = owedHosts.stream().findFirst().orElse(host(number % hosts));
      if (owedHosts.remove(host) && faults.isFull()) {
        host = host(number % hosts);
      }
      ExecutorAddress address = new ExecutorAddress("e" + number, host, 1, List.of("e" + number));
      SimulatedExecutor executor = new SimulatedExecutor(this, address, slots);
      executors.put(address.id(), executor);
      ExecutorInfo info = new ExecutorInfo(address, cores, 1, Map.of());
      post(new Signal.ExecutorStarting(address.id(), host));
      time.after(
          random.nextInt(1500),
          () -> {
            if (executor.dead) {
              deliver(new Signal.ExecutorLost(address.id(), Blame.CLUSTER, "It never started."));
              supplied--;
              supply();
            } else {
              deliver(new Signal.ExecutorAdded(info, rackOf(address.host()), executor));
            }
          });
    }
  }

  private void submitLater(long delay, PlanNode dataset, SimulatedJob earlier) {
    unsubmitted++;
    time.after(
        delay,
        () -> {
          unsubmitted--;
          boolean some = random.nextInt(4) == 0;
          List<Integer> partitions =
              IntStream.range(0, dataset.partitions())
                  .filter(partition -> !some || random.nextBoolean())
                  .boxed()
                  .toList();
          submit(dataset, partitions, random.nextInt(3) > 0, random.nextInt(3) == 0, earlier);
        });
  }

  private void submit(
      PlanNode dataset,
      List<Integer> partitions,
      boolean redoable,
      boolean commits,
      SimulatedJob earlier) {
    SimulatedJob job =
        new SimulatedJob(jobs.size(), partitions, redoable, commits, earlier, invariants);
    jobs.add(job);
    try {
      Terminal terminal = new Terminal.Collect(UserCode.of(Plans.ALL));
      job.graph = planner.plan(dataset, terminal, Plans.SITE, partitions.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    job.graph.shuffles().forEach(stage -> stages.put(stage.id(), stage));
    stages.put(job.graph.result().id(), job.graph.result());
    jobsByStage.put(job.graph.result().id(), job);
    if (faults.isUnleashed() && random.nextInt(4) == 0) {
      // As take does, a further job reads the same dataset.
      job.onEnd =
          () -> submitLater(random.nextInt(2000), dataset, job.failure == null ? job : null);
    }
    Map<String, String> properties = Map.of(JobProperties.POOL, "pool-" + job.id % 2);
    long basis = earlier == null ? JobSpec.NO_BASIS : earlier.basis;
    deliver(
        new Signal.JobSubmitted(
            new JobSpec(
                job.id,
                job.graph,
                partitions,
                properties,
                ActionScope.ofAction(),
                redoable,
                basis,
                job)));
  }
}
