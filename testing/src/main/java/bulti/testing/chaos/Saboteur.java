package bulti.testing.chaos;

import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Deals out one run's faults as the job reaches their steps, and afterwards mends the cluster. */
final class Saboteur {
  private final EmbeddedCluster cluster;
  private final Containers containers;
  private final ShuffleFiles files;
  private final Deque<Fault> pending;
  private final List<String> struck = new ArrayList<>();
  private final Map<ProcessHandle, Long> wakeAtNanos = new HashMap<>();
  private final Map<Integer, Future<?>> stoppedNodes = new HashMap<>();
  private int reached;

  Saboteur(EmbeddedCluster cluster, Containers containers, List<Fault> faults) {
    this.cluster = cluster;
    this.containers = containers;
    this.files = new ShuffleFiles(cluster);
    this.pending = new ArrayDeque<>(faults);
  }

  /** What has happened so far. */
  List<String> struck() {
    return List.copyOf(struck);
  }

  /** How many shuffle files were seen to pass from one executor to another. */
  int filesTakenOver() {
    return files.takenOver();
  }

  void reach(int step) throws IOException, InterruptedException {
    if (step > reached) {
      reached = step;
      files.look();
    }
    for (ProcessHandle paused : List.copyOf(wakeAtNanos.keySet())) {
      if (System.nanoTime() - wakeAtNanos.getOrDefault(paused, 0L) > 0) {
        wakeAtNanos.remove(paused);
        Containers.signal(paused, "CONT");
      }
    }
    while (!pending.isEmpty() && pending.element().step() <= step && strike(pending.element())) {
      struck.add(
          pending.remove().kind().name().toLowerCase(Locale.ROOT).replace('_', ' ')
              + " at "
              + step);
    }
  }

  /** Returns false if there is no victim just now. */
  private boolean strike(Fault fault) throws IOException, InterruptedException {
    List<ProcessHandle> executors = containers.executors();
    if (executors.isEmpty() || (fault.kind() == Fault.Kind.LOSE_FILES && files.look().isEmpty())) {
      return false;
    }
    ProcessHandle victim = executors.get(fault.victim() % executors.size());
    switch (fault.kind()) {
      case KILL -> victim.destroyForcibly();
      case TERMINATE -> victim.destroy();
      case FREEZE -> Containers.signal(victim, "STOP");
      case PAUSE -> {
        Containers.signal(victim, "STOP");
        long percent = 50L + fault.victim() % 100;
        wakeAtNanos.put(victim, System.nanoTime() + Chaos.SILENCE.toNanos() * percent / 100);
      }
      case STOP_NODE -> stopNode(fault.victim() % cluster.layout().nodes());
      case LOSE_FILES -> loseFiles(fault.victim());
    }
    return true;
  }

  private void loseFiles(int victim) {
    List<File> all = files.look();
    for (File file : all) {
      if (file.getParent().equals(all.get(victim % all.size()).getParent())) {
        file.delete();
      }
    }
  }

  /** A NodeManager takes seconds to stop, in which other faults may be due. */
  private void stopNode(int node) {
    FutureTask<Integer> stopping =
        new FutureTask<>(
            () -> {
              cluster.stopNodeManager(node);
              return node;
            });
    stoppedNodes.put(node, stopping);
    new Thread(stopping, "chaos-stop-node").start();
  }

  void restartNodes() throws IOException, InterruptedException {
    for (Map.Entry<Integer, Future<?>> stopped : stoppedNodes.entrySet()) {
      try {
        stopped.getValue().get();
      } catch (ExecutionException e) {
        throw new IOException("A NodeManager did not stop.", e.getCause());
      }
      cluster.startNodeManager(stopped.getKey());
    }
    stoppedNodes.clear();
  }
}
