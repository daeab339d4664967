package bulti.executor.task;

import bulti.core.task.InputProgress;
import java.util.ArrayDeque;
import java.util.Deque;

/** The inputs that a task has open, so that its failure can say which record it had come to. */
final class InputTrail {
  private static final int MOST_NAMED = 3;

  private final Deque<InputProgress> latest = new ArrayDeque<>();
  private int opened;
  private long record;

  synchronized void add(InputProgress input) {
    latest.removeIf(earlier -> !earlier.isOpen());
    if (latest.size() == MOST_NAMED) {
      latest.removeFirst();
    }
    latest.addLast(input);
    opened++;
  }

  synchronized void failsAtRecord(long number) {
    record = number;
  }

  /** Sentences, each after a space. Of several inputs that are all read, any may be the cause. */
  synchronized String describe() {
    StringBuilder text = new StringBuilder();
    for (InputProgress input : latest) {
      String sentence =
          input.isOpen() || opened == 1 ? input.describe(opened == 1 ? record : 0) : "";
      text.append(sentence.isEmpty() ? "" : " " + sentence);
    }
    return text.toString();
  }
}
