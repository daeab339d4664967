package bulti.driver.simulation;

import java.util.PriorityQueue;

/** Simulated time: actions run in the order of their moments, and then of their scheduling. */
final class Timeline {
  private final PriorityQueue<Action> actions = new PriorityQueue<>();
  private long now = 1_000_000;
  private long sequence;

  private record Action(long time, long sequence, Runnable work) implements Comparable<Action> {
    @Override
    public int compareTo(Action other) {
      return time != other.time
          ? Long.compare(time, other.time)
          : Long.compare(sequence, other.sequence);
    }
  }

  long now() {
    return now;
  }

  void after(long millis, Runnable work) {
    actions.add(new Action(now + millis, sequence++, work));
  }

  /** Runs the next action; false if there is none. */
  boolean step() {
    Action next = actions.poll();
    if (next == null) {
      return false;
    }
    now = next.time;
    next.work.run();
    return true;
  }

  /** One direction of a connection: messages are delayed, and never overtake each other. */
  final class Channel {
    private long latest;

    void send(long delay, Runnable arrival) {
      latest = Math.max(latest, now + delay);
      after(latest - now, arrival);
    }
  }
}
