package bulti.driver.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stage's pending tasks, filed under every place that suits them. A task that is taken from one
 * list is skipped when it comes up in the others, so taking one costs constant time.
 */
final class TaskQueue {
  static final int NONE = -1;

  private final TaskSet tasks;
  private final ClusterState cluster;
  private final CacheMap cache;
  private final BitSet filed = new BitSet();
  private final Map<String, Indexes> byExecutor = new HashMap<>();
  private final Map<String, Indexes> byHost = new HashMap<>();
  private final Map<String, Indexes> byCacheHost = new HashMap<>();
  private final Map<String, Indexes> byRack = new HashMap<>();
  private final Map<String, Indexes> strandedByRack = new HashMap<>();
  private final Indexes anywhere = new Indexes();
  private final Indexes stranded = new Indexes();
  private final Indexes placed = new Indexes();
  private final Set<Task> again = new LinkedHashSet<>();
  private int clusterVersion;

  /**
   * The highest {@link LocalityPass#level} in use. It never falls: nearer work always goes first.
   */
  int level;

  /** When the stage first left a slot empty although it had tasks. */
  long declinedAt = Scheduler.NEVER;

  TaskQueue(TaskSet tasks, ClusterState cluster, CacheMap cache) {
    this.tasks = tasks;
    this.cluster = cluster;
    this.cache = cache;
    fileAll();
  }

  boolean isEmpty() {
    return filed.isEmpty() && again.isEmpty();
  }

  boolean waitsForCache() {
    return !byExecutor.isEmpty();
  }

  boolean waitsForHosts() {
    return !byHost.isEmpty();
  }

  int copiesWanted() {
    int copies = 0;
    for (Task task : again) {
      copies += wantsCopy(task) ? 1 : 0;
    }
    return copies;
  }

  /** Files the tasks anew if places have gone or come back. */
  void refresh() {
    if (clusterVersion != cluster.version()) {
      List.of(byExecutor, byHost, byCacheHost, byRack, strandedByRack).forEach(Map::clear);
      List.of(anywhere, stranded, placed).forEach(Indexes::clear);
      fileAll();
    }
  }

  void add(int index) {
    Task task = tasks.task(index);
    if (!task.failedOn.isEmpty()) {
      again.add(task);
      return;
    }
    again.remove(task);
    filed.set(index);
    PreferredLocations places = PreferredLocations.of(tasks, index, cache);
    if (places.holders().isEmpty() && places.hosts().isEmpty()) {
      anywhere.add(index);
      return;
    }
    placed.add(index);
    boolean isStranded = isStranded(places);
    if (isStranded) {
      stranded.add(index);
    }
    for (ExecutorState holder : places.holders()) {
      file(byExecutor, holder.id, index);
      file(byCacheHost, holder.host, index);
      fileByRack(holder.rack, index, isStranded);
    }
    if (places.holders().isEmpty()) {
      for (String host : places.hosts()) {
        file(byHost, host, index);
        fileByRack(places.rackOf(host), index, isStranded);
      }
    }
  }

  /** Asks for a second attempt beside the running one. */
  void addCopy(Task task) {
    again.add(task);
  }

  /** Whether this pass could yield anything at all. */
  boolean uses(LocalityPass pass) {
    return pass.level <= level
        && switch (pass) {
          case AGAIN -> !again.isEmpty();
          case CACHE, CACHE_HOST -> !byExecutor.isEmpty();
          case HOST -> !byHost.isEmpty();
          case ANYWHERE -> !anywhere.isEmpty();
          case STRANDED_RACK, STRANDED -> !stranded.isEmpty();
          case RACK -> !byRack.isEmpty();
          case ANY -> !placed.isEmpty();
        };
  }

  /** Removes and returns a task that suits the executor in this pass, or {@link #NONE}. */
  int take(LocalityPass pass, ExecutorState worker) {
    return switch (pass) {
      case AGAIN -> takeAgain(worker);
      case CACHE -> take(byExecutor.get(worker.id), false);
      case HOST -> take(byHost.get(worker.host), false);
      case ANYWHERE -> take(anywhere, false);
      case STRANDED_RACK -> take(strandedByRack.get(worker.rack), true);
      case STRANDED -> take(stranded, true);
      case CACHE_HOST -> take(byCacheHost.get(worker.host), false);
      case RACK -> take(byRack.get(worker.rack), false);
      case ANY -> take(placed, false);
    };
  }

  /** Adds the number of waiting tasks that have input on each host. */
  void countByHost(Map<String, Integer> counts) {
    byHost.forEach(
        (host, indexes) -> {
          int waiting = indexes.countIn(filed);
          if (waiting > 0) {
            counts.merge(host, waiting, Integer::sum);
          }
        });
  }

  private int take(@Nullable Indexes indexes, boolean onlyStranded) {
    while (indexes != null && !indexes.isEmpty()) {
      int index = indexes.remove();
      // An executor may have come to a stranded task's host since it was filed.
      if (filed.get(index)
          && (!onlyStranded || isStranded(PreferredLocations.of(tasks, index, cache)))) {
        filed.clear(index);
        return index;
      }
    }
    return NONE;
  }

  private int takeAgain(ExecutorState worker) {
    for (Iterator<Task> waiting = again.iterator(); waiting.hasNext(); ) {
      Task task = waiting.next();
      if (!tasks.pending.get(task.index) && !wantsCopy(task)) {
        waiting.remove();
      } else if (!shuns(task, worker)) {
        waiting.remove();
        return task.index;
      }
    }
    return NONE;
  }

  private static boolean wantsCopy(Task task) {
    return task.speculated && task.live.size() == 1 && task.committer == null;
  }

  /** A task tries another host if there is one, and else another executor if one has room. */
  private boolean shuns(Task task, ExecutorState worker) {
    List<ExecutorState> tried = new ArrayList<>(task.failedOn);
    for (TaskAttempt attempt : task.live) {
      if (attempt.worker == worker) {
        return true;
      }
      tried.add(attempt.worker);
    }
    Set<String> triedHosts = new HashSet<>();
    tried.forEach(other -> triedHosts.add(other.host));
    if (!triedHosts.contains(worker.host)) {
      return false;
    }
    return !triedHosts.containsAll(cluster.usableHosts())
        || (tried.contains(worker) && !tried.containsAll(cluster.free()));
  }

  private boolean isStranded(PreferredLocations places) {
    for (ExecutorState holder : places.holders()) {
      if (holder.usable) {
        return false;
      }
    }
    return !places.holders().isEmpty()
        || Collections.disjoint(cluster.usableHosts(), places.hosts());
  }

  private void fileAll() {
    clusterVersion = cluster.version();
    BitSet pending = tasks.pending;
    for (int index = pending.nextSetBit(0); index >= 0; index = pending.nextSetBit(index + 1)) {
      add(index);
    }
  }

  private void fileByRack(@Nullable String rack, int index, boolean isStranded) {
    if (rack != null) {
      file(byRack, rack, index);
      if (isStranded) {
        file(strandedByRack, rack, index);
      }
    }
  }

  private static void file(Map<String, Indexes> lists, String place, int index) {
    Indexes indexes = lists.get(place);
    if (indexes == null) {
      indexes = new Indexes();
      lists.put(place, indexes);
    }
    indexes.add(index);
  }

  /** A first-in, first-out queue of unboxed task indexes. */
  private static final class Indexes {
    private int[] items = new int[8];
    private int head;
    private int tail;

    void add(int index) {
      if (tail == items.length) {
        items = Arrays.copyOf(items, 2 * tail);
      }
      items[tail++] = index;
    }

    boolean isEmpty() {
      return head == tail;
    }

    int remove() {
      return items[head++];
    }

    void clear() {
      head = 0;
      tail = 0;
    }

    int countIn(BitSet wanted) {
      int count = 0;
      for (int position = head; position < tail; position++) {
        count += wanted.get(items[position]) ? 1 : 0;
      }
      return count;
    }
  }
}
