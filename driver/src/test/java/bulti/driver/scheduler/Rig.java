package bulti.driver.scheduler;

import bulti.core.message.AddedFile;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.PackedStage;
import bulti.core.message.RemoteFailure;
import bulti.core.message.TaskReport;
import bulti.core.message.TaskSpec;
import bulti.core.message.ThreadStack;
import bulti.core.plan.PlanNode;
import bulti.core.plan.ShuffleId;
import bulti.core.plan.Terminal;
import bulti.core.plan.UserCode;
import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import bulti.driver.Plans;
import bulti.driver.event.Event;
import bulti.driver.event.TaskInfo;
import bulti.driver.stage.Planner;
import bulti.driver.stage.StageGraph;
import bulti.driver.stage.StageSpec;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import bulti.driver.supply.ExecutorSupply.Demand;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A scheduler whose clock and executors a test moves by hand. */
final class Rig implements SchedulerEnvironment {
  final Plans plans = new Plans();
  final Scheduler scheduler;

  /** The attempts that have not been reported, in the order of their launch. */
  final Map<Long, TaskInfo> running = new LinkedHashMap<>();

  /** What executors were told, such as "a launch 2". */
  final List<String> orders = new ArrayList<>();

  final List<Long> killed = new ArrayList<>();
  final List<CompletableFuture<Boolean>> drops = new ArrayList<>();
  final List<Demand> demands = new ArrayList<>();
  final List<String> released = new ArrayList<>();
  final List<Integer> accumulated = new ArrayList<>();
  final List<Adoption> adoptions = new ArrayList<>();
  int collections;

  /** An order to take over map outputs. Each executor has one folder, which has its name. */
  record Adoption(
      String heir,
      List<String> folders,
      Set<Long> tasks,
      CompletableFuture<Map<Long, Integer>> answer) {
    void findAll() {
      answer.complete(tasks.stream().collect(Collectors.toMap(task -> task, task -> 0)));
    }
  }

  private final Planner planner =
      new Planner(
          false,
          hosts -> Maps.toMap(Sets.filter(hosts, host -> rackOf(host) != null), Rig::rackOf),
          (lease, stage) -> {});
  private final Map<Integer, StageSpec> stages = new HashMap<>();
  private final Map<String, ExecutorAddress> addresses = new HashMap<>();
  private long now = 1_000_000;
  private long alarm = Scheduler.NEVER;
  private int nextJob;

  /** What a job's observer has heard. */
  static final class Watch implements JobSpec.Observer {
    final List<Integer> results = new ArrayList<>();
    JobSpec.Failure failure;
    boolean ended;

    @Override
    public void result(int index, List<byte[]> chunks) {
      results.add(index);
    }

    @Override
    public void ended(JobSpec.Failure why, long basis) {
      failure = why;
      ended = true;
    }

    @Override
    public void settled() {}

    boolean succeeded() {
      return ended && failure == null;
    }
  }

  /** Each setting is written as key=value. */
  Rig(String... settings) {
    Map<String, String> values = new HashMap<>();
    for (String setting : settings) {
      values.put(
          setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
    }
    scheduler = new Scheduler(new Settings(values), false, this);
    post(new Signal.Started(0));
  }

  /** The host "r1/x" is in the rack "r1". */
  private static String rackOf(String host) {
    return host.contains("/") ? host.substring(0, host.indexOf('/')) : null;
  }

  /** Adds executors of one core, each on the host that has its name. */
  Rig with(String... executors) {
    for (String executor : executors) {
      add(executor, executor, 1);
    }
    return this;
  }

  void add(String id, String host, int cores) {
    addresses.put(id, new ExecutorAddress(id, host, 1, List.of(id)));
    ExecutorInfo info = new ExecutorInfo(addresses.get(id), cores, 1, Map.of());
    post(new Signal.ExecutorAdded(info, rackOf(host), new Port(id)));
  }

  Watch submit(PlanNode dataset) {
    return submit(dataset, true, Map.of());
  }

  Watch submit(PlanNode dataset, boolean redoable, Map<String, String> properties) {
    List<Integer> partitions = IntStream.range(0, dataset.partitions()).boxed().toList();
    StageGraph graph;
    try {
      Terminal terminal = new Terminal.Collect(UserCode.of(Plans.ALL));
      graph = planner.plan(dataset, terminal, Plans.SITE, partitions.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    graph.shuffles().forEach(stage -> stages.put(stage.id(), stage));
    Watch watch = new Watch();
    post(
        new Signal.JobSubmitted(
            new JobSpec(
                nextJob++,
                graph,
                partitions,
                properties,
                ActionScope.ofAction(),
                redoable,
                JobSpec.NO_BASIS,
                watch)));
    return watch;
  }

  PlanNode persist(PlanNode dataset) {
    dataset.setStorage(Plans.MEMORY);
    post(new Signal.Persisted(dataset.id()));
    return dataset;
  }

  void store(String executor, PlanNode dataset, int partition) {
    BlockId block = new BlockId(dataset.id(), partition);
    post(new Signal.BlockChanged(executor, new BlockStatus(block, BlockStatus.State.STORED, 1, 0)));
  }

  /** The one attempt that runs on this executor. */
  TaskInfo on(String executor) {
    List<TaskInfo> tasks =
        running.values().stream().filter(task -> task.executor().equals(executor)).toList();
    if (tasks.size() != 1) {
      throw new AssertionError(executor + " runs " + tasks);
    }
    return tasks.get(0);
  }

  /** The running attempts as "stage.partition@executor". */
  List<String> places() {
    return running.values().stream()
        .map(task -> task.stage() + "." + task.partition() + "@" + task.executor())
        .toList();
  }

  void succeed(TaskInfo task) {
    succeed(task, 0);
  }

  /** The fingerprint also stands as the task's accumulator update. */
  void succeed(TaskInfo task, int fingerprint) {
    Outcome outcome =
        stages.containsKey(task.stage())
            ? new Outcome.Mapped(output(task, fingerprint))
            : new Outcome.Collected(List.of(new byte[100]));
    List<byte[]> updates = List.of(new byte[] {(byte) fingerprint});
    post(new Signal.TaskReported(new TaskReport(task.id(), outcome, new TaskMetrics(), updates)));
  }

  /** Lets every attempt succeed, and those that follow, and returns how many there were. */
  int finish() {
    int count = 0;
    for (; !running.isEmpty(); count++) {
      succeed(running.values().iterator().next());
    }
    return count;
  }

  void fail(TaskInfo task) {
    report(task, new Outcome.Failed(RemoteFailure.of(new ArithmeticException("/ by zero")), true));
  }

  void failToFetch(TaskInfo task, TaskInfo writer, boolean unreachable) {
    ShuffleId shuffle = stages.get(writer.stage()).shuffle();
    report(task, new Outcome.FetchFailed(shuffle, output(writer, 0), unreachable, "It is gone."));
  }

  void report(TaskInfo task, Outcome outcome) {
    post(new Signal.TaskReported(new TaskReport(task.id(), outcome, new TaskMetrics(), List.of())));
  }

  void lose(String executor, Blame blame) {
    post(new Signal.ExecutorLost(executor, blame, "It was lost."));
  }

  /** Lets time pass, waking the scheduler only when it asked to be. */
  void pass(long millis) {
    long end = now + millis;
    while (alarm <= end) {
      now = alarm;
      alarm = scheduler.settle();
    }
    now = end;
  }

  int wanted() {
    return demands.get(demands.size() - 1).executors();
  }

  long cachedPartitions(PlanNode dataset) {
    return IntStream.range(0, dataset.partitions())
        .filter(partition -> !scheduler.holders(new BlockId(dataset.id(), partition)).isEmpty())
        .count();
  }

  private MapOutput output(TaskInfo task, long fingerprint) {
    return new MapOutput(addresses.get(task.executor()), task.id(), 0, fingerprint, 1);
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void post(Signal signal) {
    scheduler.handle(signal);
    alarm = scheduler.settle();
  }

  @Override
  public void publish(Event event) {
    if (event instanceof Event.TaskStarted started) {
      running.put(started.task().id(), started.task());
    }
  }

  @Override
  public void publish(Event.TaskEnded event, List<byte[]> accumulators) {
    running.remove(event.task().id());
  }

  @Override
  public void accumulate(int job, List<byte[]> updates) {
    accumulated.add((int) updates.get(0)[0]);
  }

  @Override
  public void demand(Demand demand) {
    demands.add(demand);
  }

  @Override
  public void release(String executor) {
    released.add(executor);
  }

  @Override
  public void suggestCollection() {
    collections++;
  }

  @Override
  public void warn(String message) {}

  private final class Port implements ExecutorPort {
    private final String id;

    Port(String id) {
      this.id = id;
    }

    @Override
    public void defineStage(long code, PackedStage stage) {
      orders.add(id + " define");
    }

    @Override
    public void forgetStage(long code) {
      orders.add(id + " forget");
    }

    @Override
    public void launch(List<TaskSpec> tasks) {
      orders.add(id + " launch " + tasks.size());
    }

    @Override
    public void kill(long task, boolean interrupt, String reason) {
      killed.add(task);
    }

    @Override
    public void dropShuffle(ShuffleId shuffle) {
      orders.add(id + " drop shuffle");
    }

    @Override
    public CompletableFuture<Map<Long, Integer>> adoptMapOutputs(
        List<String> folders, Map<Long, ShuffleId> tasks) {
      Adoption adoption = new Adoption(id, folders, tasks.keySet(), new CompletableFuture<>());
      adoptions.add(adoption);
      return adoption.answer();
    }

    @Override
    public CompletableFuture<?> dropDataset(int dataset) {
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      drops.add(done);
      return done;
    }

    @Override
    public void backWithDisk(int dataset) {
      throw new AssertionError("No plan here has a local checkpoint.");
    }

    @Override
    public CompletableFuture<List<ThreadStack>> dumpThreads() {
      throw new AssertionError("Only a watcher asks for threads.");
    }

    @Override
    public CompletableFuture<?> dropBroadcast(long broadcast) {
      throw new AssertionError("Broadcasts are not the scheduler's business.");
    }

    @Override
    public void addFile(AddedFile file) {
      throw new AssertionError("Files are not the scheduler's business.");
    }

    @Override
    public void shutdown() {
      throw new AssertionError("Only a supply ends executors.");
    }
  }
}
