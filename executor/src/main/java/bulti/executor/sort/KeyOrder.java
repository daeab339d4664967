package bulti.executor.sort;

import bulti.core.key.GuessedNormalizer;
import bulti.core.key.KeyNormalizer;
import bulti.core.plan.Arrangement;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of a sort, over decoded keys and over prefixes. */
final class KeyOrder implements Comparator<@Nullable Object> {
  private final @Nullable Comparator<@Nullable Object> comparator;
  private final boolean ascending;
  private boolean misguessed;

  @SuppressWarnings("unchecked")
  KeyOrder(Arrangement.Sorted sorted) {
    this.comparator = (Comparator<@Nullable Object>) sorted.order();
    this.ascending = sorted.ascending();
  }

  boolean isNatural() {
    return comparator == null;
  }

  /** What lets a radix sort do the comparator's work, if that is known. */
  @Nullable KeyNormalizer normalizer() {
    KeyNormalizer known = comparator == null ? null : KeyNormalizer.of(comparator);
    return known == null || ascending ? known : known.reversed();
  }

  /** A normalizer that fits this sample, unless a guess at this order has failed before. */
  @Nullable KeyNormalizer guess(List<@Nullable Object> sample) {
    return misguessed ? null : GuessedNormalizer.learn(sample, this);
  }

  void stopGuessing() {
    misguessed = true;
  }

  @Override
  public int compare(@Nullable Object first, @Nullable Object second) {
    return ascending ? compareAscending(first, second) : compareAscending(second, first);
  }

  /** Turns a prefix for the ascending order into one for this order, and back. */
  long orient(long prefix) {
    return ascending ? prefix : ~prefix;
  }

  @SuppressWarnings("unchecked")
  private int compareAscending(@Nullable Object first, @Nullable Object second) {
    if (comparator != null) {
      return comparator.compare(first, second);
    }
    if (first == null || second == null) {
      throw new NullPointerException(
          "A null key has no natural order. Sort with a comparator that places nulls.");
    }
    return ((Comparable<Object>) first).compareTo(second);
  }
}
