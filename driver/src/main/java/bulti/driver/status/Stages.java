package bulti.driver.status;

import bulti.driver.event.Event;
import bulti.driver.event.StageInfo;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The latest stages, and as many of their tasks as the limit allows. */
public final class Stages {
  private static final int MOST_ATTEMPTS = 8;

  private final int mostStages;
  private final long mostTasks;
  private final Map<Integer, Deque<StageStatus>> attempts = new LinkedHashMap<>();
  private final Set<StageStatus> running = new LinkedHashSet<>();

  /** The ended attempts that still have their tasks, oldest first. */
  private final Set<StageStatus> detailed = new LinkedHashSet<>();

  private long weight;

  Stages(int mostStages, long mostTasks) {
    this.mostStages = mostStages;
    this.mostTasks = mostTasks;
  }

  /** Lists a stage that a job may need, unless it is known. */
  void announce(StageInfo stage) {
    if (!attempts.containsKey(stage.id())) {
      add(new StageStatus(stage, 0, stage.tasks()));
    }
  }

  StageStatus begin(Event.StageSubmitted event) {
    StageStatus stage = new StageStatus(event.stage(), event.attempt(), event.tasks());
    stage.span().begin(event.time());
    running.add(stage);
    add(stage);
    return stage;
  }

  void ended(StageStatus stage) {
    running.remove(stage);
    detailed.add(stage);
  }

  /** Keeps a task if there is room, which the tasks of ended stages make. */
  boolean keep(StageStatus stage, TaskStatus task) {
    while (weight >= mostTasks && !detailed.isEmpty()) {
      StageStatus oldest = detailed.iterator().next();
      forget(oldest);
      oldest.forgetTasks();
    }
    if (weight >= mostTasks || !running.contains(stage)) {
      return false;
    }
    stage.keep(task);
    weight++;
    return true;
  }

  void grew(long more) {
    weight += more;
  }

  private void add(StageStatus stage) {
    Deque<StageStatus> known = attempts.remove(stage.id());
    if (known == null) {
      known = new ArrayDeque<>(1);
    } else if (!known.getLast().span().hasBegun()) {
      known.clear();
    } else if (known.size() == MOST_ATTEMPTS) {
      forget(known.removeFirst());
    }
    known.add(stage);
    attempts.put(stage.id(), known);
    Iterator<Deque<StageStatus>> oldest = attempts.values().iterator();
    while (attempts.size() > mostStages && oldest.hasNext()) {
      Deque<StageStatus> candidate = oldest.next();
      if (!running.contains(candidate.getLast())) {
        oldest.remove();
        for (StageStatus dropped : candidate) {
          forget(dropped);
        }
      }
    }
  }

  private void forget(StageStatus stage) {
    if (detailed.remove(stage)) {
      weight -= stage.weight();
    }
  }

  boolean holdsTasksOf(StageStatus stage) {
    return running.contains(stage) || detailed.contains(stage);
  }

  /** The attempts at a stage that are kept, oldest first. */
  public List<StageStatus> attemptsAt(int id) {
    Deque<StageStatus> known = attempts.get(id);
    return known == null ? List.of() : List.copyOf(known);
  }

  public @Nullable StageStatus latest(int id) {
    Deque<StageStatus> known = attempts.get(id);
    return known == null ? null : known.getLast();
  }

  public @Nullable StageStatus find(int id, int attempt) {
    Deque<StageStatus> known = attempts.get(id);
    if (known != null) {
      for (StageStatus stage : known) {
        if (stage.attempt() == attempt) {
          return stage;
        }
      }
    }
    return null;
  }

  /** Every attempt that is kept, highest id first. */
  public List<StageStatus> all() {
    return attempts.values().stream()
        .flatMap(Deque::stream)
        .sorted(
            Comparator.comparingInt(StageStatus::id)
                .thenComparingInt(StageStatus::attempt)
                .reversed())
        .toList();
  }

  public Collection<StageStatus> running() {
    return Collections.unmodifiableSet(running);
  }
}
