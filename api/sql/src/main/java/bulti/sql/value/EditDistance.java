package bulti.sql.value;

import java.util.stream.IntStream;

/** How many characters must be added, removed or replaced to make one text of another. */
public final class EditDistance {
  private EditDistance() {}

  public static int between(String one, String other) {
    int[] target = other.codePoints().toArray();
    int[] costs = IntStream.rangeClosed(0, target.length).toArray();
    for (int letter : one.codePoints().toArray()) {
      int diagonal = costs[0]++;
      for (int i = 1; i <= target.length; i++) {
        int replaced = diagonal + (letter == target[i - 1] ? 0 : 1);
        diagonal = costs[i];
        costs[i] = Math.min(replaced, Math.min(costs[i], costs[i - 1]) + 1);
      }
    }
    return costs[target.length];
  }
}
