package bulti.examples;

import java.io.Serializable;
import java.util.Locale;
import scala.Tuple2;

/** How often something occurs. Counts sort with the highest first, and then by name. */
record Count(String name, long times) implements Comparable<Count>, Serializable {
  static Count of(Tuple2<String, Long> pair) {
    return new Count(pair._1(), pair._2());
  }

  @Override
  public int compareTo(Count other) {
    return times == other.times ? name.compareTo(other.name) : Long.compare(other.times, times);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%7d %s", times, name);
  }
}
