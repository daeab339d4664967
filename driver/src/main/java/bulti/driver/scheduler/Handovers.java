package bulti.driver.scheduler;

import bulti.core.message.MapOutput;
import bulti.core.message.ShuffleCustody;
import bulti.core.plan.ShuffleId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has the map outputs of departed executors taken over by a living one on the same host, their
 * heir, which also removes whatever else they left. A host has one handover at a time.
 */
final class Handovers {
  /** The heir is taking over these shuffles' outputs from the departed. */
  private record Handover(
      ExecutorState heir, List<ExecutorState> departed, Set<ShuffleStage> stages) {}

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final MapOutputTracker shuffles;
  private final ActiveJobs jobs;
  private final UnservedHosts unserved;

  /** The departed executors whose files nobody has taken yet, by host. */
  private final Map<String, List<ExecutorState>> waiting = new HashMap<>();

  private final Map<String, Handover> underWay = new HashMap<>();
  private final Map<String, ExecutorState> departed = new HashMap<>();
  private final Map<String, String> heirs = new HashMap<>();
  private final Set<String> changedHosts = new LinkedHashSet<>();

  Handovers(
      SchedulerEnvironment environment,
      ClusterState cluster,
      MapOutputTracker shuffles,
      ActiveJobs jobs,
      UnservedHosts unserved) {
    this.environment = environment;
    this.cluster = cluster;
    this.shuffles = shuffles;
    this.jobs = jobs;
    this.unserved = unserved;
  }

  void joined(ExecutorState worker) {
    changedHosts.add(worker.host);
  }

  void departed(ExecutorState worker) {
    List<ExecutorState> onHost = waiting.computeIfAbsent(worker.host, host -> new ArrayList<>());
    Handover handover = underWay.get(worker.host);
    if (handover != null && handover.heir() == worker) {
      // It may have moved some of the files, so the next heir looks in its folders too.
      underWay.remove(worker.host);
      onHost.addAll(handover.departed());
    }
    onHost.add(worker);
    departed.put(worker.id, worker);
    changedHosts.add(worker.host);
    worker.shuffles.removeIf(stage -> !stage.orphan(worker));
    unserved.vacated(worker.host, onHost);
  }

  /** Starts the handovers that have become possible. */
  void advance() {
    for (String host : changedHosts.isEmpty() ? List.<String>of() : List.copyOf(changedHosts)) {
      changedHosts.remove(host);
      List<ExecutorState> living = cluster.on(host);
      List<ExecutorState> from =
          living.isEmpty() || underWay.containsKey(host) ? null : waiting.remove(host);
      if (from != null) {
        begin(living.get(0), from);
      }
    }
  }

  private void begin(ExecutorState heir, List<ExecutorState> from) {
    List<String> folders = new ArrayList<>();
    Map<Long, ShuffleId> tasks = new LinkedHashMap<>();
    Set<ShuffleStage> stages = new LinkedHashSet<>();
    for (ExecutorState former : from) {
      folders.addAll(former.info.address().folders());
      stages.addAll(former.shuffles);
      for (ShuffleStage stage : former.shuffles) {
        for (MapOutput output : stage.heldBy(former).values()) {
          if (output.bytes() > 0) {
            tasks.put(output.task(), stage.shuffle);
          }
        }
      }
    }
    underWay.put(heir.host, new Handover(heir, from, stages));
    var unused =
        heir.port
            .adoptMapOutputs(folders, tasks)
            .whenComplete(
                (found, failure) -> environment.post(new Signal.OutputsAdopted(heir.id, found)));
  }

  /** The heir has these tasks' outputs, each in the folder given. The others are lost. */
  void finish(ExecutorState heir, Map<Long, Integer> folders) {
    Handover handover = underWay.remove(heir.host);
    if (handover == null) {
      throw new IllegalStateException("Executor " + heir.id + " was given nothing to take over.");
    }
    for (ExecutorState former : handover.departed()) {
      for (ShuffleStage stage : former.shuffles) {
        stage
            .heldBy(former)
            .forEach(
                (index, output) -> {
                  // An output with no bytes has no files.
                  Integer folder = output.bytes() > 0 ? folders.get(output.task()) : (Integer) 0;
                  if (folder != null) {
                    shuffles.move(stage, index, output.heldBy(heir.info.address(), folder));
                    heir.shuffles.add(stage);
                  }
                });
      }
      shuffles.loseAllOn(former);
      departed.remove(former.id);
      heirs.put(former.id, heir.id);
    }
    for (ShuffleStage stage : handover.stages()) {
      if (stage.removed) {
        // The first order to drop it may have come before the files did.
        heir.port.dropShuffle(stage.shuffle);
      }
    }
    changedHosts.add(heir.host);
    jobs.changed();
  }

  /** Who serves the files that the executor held, or null if nobody does or is about to. */
  @Nullable ShuffleCustody custodyOf(String executor) {
    String last = executor;
    for (String heir = heirs.get(last); heir != null; heir = heirs.get(last)) {
      last = heir;
    }
    ExecutorState holder = cluster.find(last);
    if (holder != null) {
      return new ShuffleCustody(holder.info.address(), false);
    }
    ExecutorState former = departed.get(last);
    return former == null || cluster.on(former.host).isEmpty()
        ? null
        : new ShuffleCustody(former.info.address(), true);
  }

  /** Whether all map outputs on the executor's host would still be served without it and those. */
  boolean canSpare(ExecutorState worker, Collection<ExecutorState> leaving) {
    Handover handover = underWay.get(worker.host);
    if (handover != null && handover.heir() == worker) {
      return false;
    }
    boolean hasOutputs = false;
    for (ExecutorState neighbour : cluster.on(worker.host)) {
      if (neighbour != worker && !leaving.contains(neighbour)) {
        return true;
      }
      hasOutputs |= !neighbour.shuffles.isEmpty();
    }
    return !hasOutputs && !waiting.containsKey(worker.host);
  }
}
