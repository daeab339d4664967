package bulti.driver.simulation;

import bulti.core.message.AddedFile;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.PackedStage;
import bulti.core.message.ShuffleCustody;
import bulti.core.message.TaskReport;
import bulti.core.message.TaskSpec;
import bulti.core.message.ThreadStack;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.ShuffleId;
import bulti.core.task.TaskMetrics;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.StageSpec;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/** An executor that computes {@link Content} in place of records, behind a slow connection. */
final class SimulatedExecutor implements ExecutorPort {
  final ExecutorAddress address;
  final int slots;
  final Map<BlockId, Content> cache = new LinkedHashMap<>();

  /** The map tasks whose files are in its one folder, which has its name and outlives it. */
  final Set<Long> files = new LinkedHashSet<>();

  /** The slots that the driver has filled, as {@link Invariants} counts them. */
  int taken;

  /** A dead executor does nothing. One that is only cut off goes on, unreachable by its peers. */
  boolean dead;

  boolean cutOff;

  private final Simulation environment;
  private final SplittableRandom random;
  private final Timeline.Channel inbound;
  private final Timeline.Channel outbound;
  private final Set<Long> defined = new HashSet<>();
  private final Map<Long, Run> runs = new HashMap<>();
  private final Map<ShuffleId, Listing> listings = new HashMap<>();

  private record Listing(long epoch, List<MapOutput> outputs) {}

  SimulatedExecutor(Simulation environment, ExecutorAddress address, int slots) {
    this.environment = environment;
    this.random = environment.random;
    this.address = address;
    this.slots = slots;
    inbound = environment.time.new Channel();
    outbound = environment.time.new Channel();
  }

  @Override
  public void defineStage(long code, PackedStage stage) {
    Invariants.check(defined.add(code), Invariants.Name.STAGES_SHIP_ONCE, address);
  }

  @Override
  public void forgetStage(long code) {
    defined.remove(code);
  }

  @Override
  public void launch(List<TaskSpec> tasks) {
    for (TaskSpec task : tasks) {
      Invariants.check(defined.contains(task.code()), Invariants.Name.STAGES_SHIP_ONCE, address);
      Run run = new Run(task);
      receive(
          () -> {
            runs.put(task.id(), run);
            later(random.nextInt(20), run::compute);
          });
    }
  }

  /** Half of the tasks take no notice. */
  @Override
  public void kill(long task, boolean interrupt, String reason) {
    receive(
        () -> {
          Run run = runs.get(task);
          if (run != null && !run.committing && random.nextBoolean()) {
            run.report(new Outcome.Abandoned(reason));
          }
        });
  }

  @Override
  public CompletableFuture<?> dropDataset(int dataset) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    receive(
        () -> {
          cache.keySet().removeIf(block -> block.dataset() == dataset);
          outbound.send(environment.faults.delay(), () -> done.complete(true));
        });
    return done;
  }

  /** The files move in two goes, so that a fault can part them. */
  @Override
  public CompletableFuture<Map<Long, Integer>> adoptMapOutputs(
      List<String> folders, Map<Long, ShuffleId> tasks) {
    environment.invariants.outputs.ordered(address, folders, tasks.keySet());
    environment.faults.afterOrderToAdopt(this);
    CompletableFuture<Map<Long, Integer>> done = new CompletableFuture<>();
    Map<Long, Integer> found = new HashMap<>();
    LongConsumer take =
        task -> {
          for (String folder : folders) {
            if (environment.executors.get(folder).files.remove(task)) {
              files.add(task);
              found.put(task, 0);
            }
          }
        };
    receive(
        () -> {
          tasks.keySet().stream().filter(task -> task % 2 == 0).forEach(take::accept);
          later(
              random.nextInt(200),
              () -> {
                tasks.keySet().forEach(take::accept);
                folders.forEach(folder -> environment.executors.get(folder).files.clear());
                if (!cutOff) {
                  outbound.send(environment.faults.delay(), () -> done.complete(found));
                }
              });
        });
    return done;
  }

  @Override
  public void dropShuffle(ShuffleId shuffle) {
    throw new AssertionError("Every simulated shuffle stays reachable.");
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

  void evict(BlockId block) {
    cache.remove(block);
    tell(block, BlockStatus.State.EVICTED);
  }

  private void tell(BlockId block, BlockStatus.State state) {
    send(new Signal.BlockChanged(address.id(), new BlockStatus(block, state, 1, 0)));
  }

  private void send(Signal signal) {
    outbound.send(environment.faults.delay(), () -> environment.deliver(signal));
  }

  private void receive(Runnable work) {
    inbound.send(environment.faults.delay(), unlessDead(work));
  }

  private void later(long millis, Runnable work) {
    environment.time.after(millis, unlessDead(work));
  }

  private Runnable unlessDead(Runnable work) {
    return () -> {
      if (!dead) {
        work.run();
      }
    };
  }

  private boolean reaches(SimulatedExecutor peer) {
    return peer == this || !(cutOff || peer.cutOff || peer.dead);
  }

  /** One attempt. It reads its inputs when it starts, and stores what it made when it ends. */
  private final class Run {
    private final TaskSpec task;
    private final StageSpec stage;
    private final Map<BlockId, Content> made = new LinkedHashMap<>();
    private Outcome.FetchFailed unread;
    private boolean committing;

    /** A reader that has none left complains of what the driver may be about to learn. */
    private int retries = random.nextBoolean() ? 0 : 15;

    private boolean waits;

    Run(TaskSpec task) {
      this.task = task;
      this.stage = environment.stages.get(task.stage());
    }

    void compute() {
      Content content = read(environment.plan.lastOf(stage), task.partition());
      if (waits) {
        waits = false;
        unread = null;
        made.clear();
        later(200, this::compute);
        return;
      }
      later(unread == null ? environment.faults.duration() : 1, () -> finish(content));
    }

    private void finish(Content content) {
      if (!runs.containsKey(task.id())) {
        return;
      }
      if (unread != null) {
        report(unread);
        return;
      }
      made.forEach(
          (block, stored) -> {
            cache.put(block, stored);
            tell(block, BlockStatus.State.STORED);
          });
      environment.contents.put(task.id(), content);
      if (environment.faults.failsOn(address.host())) {
        report(Faults.THROWN);
      } else if (stage.shuffle() != null) {
        files.add(task.id());
        report(new Outcome.Mapped(new MapOutput(address, task.id(), 0, content.hash(), 1)));
      } else if (!environment.jobOf(stage.id()).commits) {
        report(new Outcome.Collected(List.of(name())));
      } else if (environment.mayCommit(task.id())) {
        committing = true;
        boolean fails = environment.faults.failsOn(address.host());
        later(
            environment.faults.duration(),
            () -> report(fails ? Faults.THROWN : new Outcome.Collected(List.of(name()))));
      } else {
        report(new Outcome.Abandoned("Another attempt commits."));
      }
    }

    void report(Outcome outcome) {
      runs.remove(task.id());
      Signal report =
          new Signal.TaskReported(
              new TaskReport(task.id(), outcome, new TaskMetrics(), List.of(name())));
      send(report);
      if (environment.faults.repeats()) {
        environment.time.after(random.nextInt(2000), () -> send(report));
      }
    }

    /** Results and accumulator updates both name the task that made them. */
    private byte[] name() {
      return ByteBuffer.allocate(Long.BYTES).putLong(task.id()).array();
    }

    private Content read(PlanNode dataset, int partition) {
      BlockId block = new BlockId(dataset.id(), partition);
      boolean keeps = stage.shape().cachedDatasets().contains(dataset.id());
      Content content = keeps ? cached(block) : null;
      if (content != null) {
        return content;
      }
      content = Content.EMPTY.mix(dataset.id()).mix(partition);
      if (dataset.parents().isEmpty() && !task.splits().containsKey(block)) {
        throw new AssertionError("The task lacks the split of " + block);
      }
      for (int input = 0; input < dataset.parents().size(); input++) {
        if (dataset.isShuffled(input)) {
          content = content.with(fetch(new ShuffleId(dataset.id(), input)));
        }
      }
      for (Routes.Slice slice : dataset.routes().inputs(partition)) {
        content = content.with(read(dataset.parents().get(slice.parent()), slice.partition()));
      }
      if (environment.plan.isUnsteady(dataset)) {
        content = content.mix(random.nextLong());
      }
      if (keeps) {
        made.put(block, content);
      }
      return content;
    }

    private Content cached(BlockId block) {
      Content content = made.getOrDefault(block, cache.get(block));
      for (ExecutorAddress holder : environment.scheduler.holders(block)) {
        SimulatedExecutor peer = environment.executors.get(holder.id());
        if (content == null && reaches(peer)) {
          content = peer.cache.get(block);
        }
      }
      return content;
    }

    private Content fetch(ShuffleId shuffle) {
      Listing listing = listings.get(shuffle);
      if (listing == null || listing.epoch < task.epoch()) {
        List<MapOutput> outputs = environment.scheduler.mapOutputs(shuffle);
        if (outputs == null) {
          return failFetch(shuffle, null, false);
        }
        listing = new Listing(task.epoch(), outputs);
        listings.put(shuffle, listing);
      }
      Content all = Content.EMPTY;
      for (MapOutput output : listing.outputs) {
        if (!serves(output.executor(), output)) {
          ShuffleCustody custody = environment.scheduler.custodyOf(output.executor().id());
          if (custody == null) {
            return failFetch(shuffle, output, false);
          } else if (!serves(custody.holder(), output)) {
            boolean unreachable = !reaches(environment.executors.get(custody.holder().id()));
            waits |= unread == null && (custody.changing() || unreachable) && retries-- > 0;
            return failFetch(shuffle, output.heldBy(custody.holder(), 0), unreachable);
          }
        }
        all = all.with(environment.contents.get(output.task()));
      }
      return all.asVersionOf(shuffle);
    }

    private boolean serves(ExecutorAddress holder, MapOutput output) {
      SimulatedExecutor peer = environment.executors.get(holder.id());
      return reaches(peer) && peer.files.contains(output.task());
    }

    private Content failFetch(ShuffleId shuffle, MapOutput output, boolean unreachable) {
      if (unread == null) {
        unread = new Outcome.FetchFailed(shuffle, output, unreachable, "It is gone.");
      }
      return Content.EMPTY;
    }
  }
}
