package bulti.executor.sort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Arrangement;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class GuessedSortTest {
  private static final int PAIRS = 3000;

  /** No sample holds the pair at this place. */
  private static final int RARE = 5;

  record Place(String name, int floor) implements Serializable {}

  static final class Visit implements Serializable {
    int user;
    long time;
    double score;
    boolean paid;
    DayOfWeek day;
    LocalDate date;
    Place place;
    Integer rank;
    byte[] token;

    Visit(SplittableRandom random) {
      user = random.nextInt(-20, 20);
      time = random.nextLong() >> random.nextInt(64);
      double[] scores = {0.0, -0.0, Double.NaN, random.nextDouble(-9, 9)};
      score = scores[Math.min(3, random.nextInt(12))];
      paid = random.nextBoolean();
      day = DayOfWeek.of(random.nextInt(1, 8));
      date = LocalDate.ofEpochDay(random.nextInt(2000));
      StringBuilder name = new StringBuilder();
      for (int i = random.nextInt(12); i > 0; i--) {
        name.append("\0aBbÿ\u0100".charAt(random.nextInt(6)));
      }
      place = new Place(name.toString(), random.nextInt(3));
      rank = random.nextInt(5) == 0 ? null : (Integer) random.nextInt(50);
      token = new byte[random.nextInt(4)];
      random.nextBytes(token);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker")
  enum Order {
    TWO_FIELDS(true, comparing((Visit v) -> v.user).thenComparing(v -> v.time, reverseOrder())),
    FRACTIONS(true, comparing((Visit v) -> v.paid).thenComparing(v -> v.score)),
    WITH_TIES(true, comparing((Visit v) -> v.day).thenComparing(v -> v.place.floor())),
    DATES(true, comparing(v -> v.date)),
    LENGTH_FIRST(
        true,
        comparing(v -> v.place.name(), comparing(String::length).thenComparing(reverseOrder()))),
    CASELESS(true, comparing(v -> v.place.name(), String.CASE_INSENSITIVE_ORDER)),
    NULLS_FIRST(true, comparing(v -> v.rank, nullsFirst(reverseOrder()))),
    NULLS_LAST(
        true, comparing((Visit v) -> v.rank, nullsLast(naturalOrder())).thenComparing(v -> v.time)),
    BYTES(true, comparing(v -> v.token, Arrays::compareUnsigned)),
    HALF_HIDDEN(false, comparing((Visit v) -> v.user).thenComparing(v -> v.time % 7)),
    HIDDEN(false, comparing(v -> v.time % 100)),
    ONE_ZERO(false, comparing(v -> v.score + 0.0)),
    RARE_GOES_FIRST(false, comparing(v -> v.user == 1000 ? -1000 : v.user)),
    RARE_EQUALS_OTHERS(false, comparing(v -> Math.min(v.user, 19))),
    ALL_EQUAL(false, comparing(v -> v.user > 5000));

    final boolean guessable;
    final Comparator<Visit> comparator;

    Order(boolean guessable, Comparator<Visit> comparator) {
      this.guessable = guessable;
      this.comparator = comparator;
    }
  }

  @Property(tries = 60, seed = "6")
  void pairsComeInTheComparatorsStableOrderWhateverIsGuessed(
      @ForAll long seed, @ForAll Order order, @ForAll boolean ascending) throws IOException {
    List<Tuple2<Visit, Integer>> pairs = pairs(seed);
    Visit rare = pairs.get(RARE)._1();
    rare.user = 1000;
    rare.place = new Place("a".repeat(400), 1);
    if (seed % 4 == 0) {
      pairs.set(RARE + 1, new Tuple2<>(null, RARE + 1));
    }
    Comparator<Visit> comparator = nullsLast(order.comparator);

    assertThat(sort(pairs, comparator, ascending))
        .isEqualTo(expected(pairs, ascending ? comparator : comparator.reversed()));
  }

  @Test
  void anOrderByFieldsTakesFewComparisons() throws IOException {
    List<Tuple2<Visit, Integer>> pairs = pairs(7);
    for (Order order : Order.values()) {
      if (order.guessable) {
        AtomicInteger calls = new AtomicInteger();
        Comparator<Visit> counted =
            (first, second) -> {
              calls.incrementAndGet();
              return order.comparator.compare(first, second);
            };
        assertThat(sort(pairs, counted, true)).isEqualTo(expected(pairs, order.comparator));
        assertThat(calls.get()).as(order.name()).isLessThan(3 * PAIRS);
      }
    }
  }

  @Test
  void aComparatorThatRefusesOneKeyFailsTheSort() {
    List<Tuple2<Visit, Integer>> pairs = pairs(8);
    pairs.get(RARE)._1().user = 1000;
    Comparator<Visit> order =
        comparing(
            visit -> {
              if (visit.user == 1000) {
                throw new IllegalStateException("no such user");
              }
              return visit.user;
            });
    assertThatThrownBy(() -> sort(pairs, order, true)).hasMessage("no such user");
  }

  private static List<Tuple2<Visit, Integer>> pairs(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Tuple2<Visit, Integer>> pairs = new ArrayList<>();
    for (int i = 0; i < PAIRS; i++) {
      pairs.add(new Tuple2<>(new Visit(random), i));
    }
    return pairs;
  }

  private static List<?> expected(List<Tuple2<Visit, Integer>> pairs, Comparator<Visit> order) {
    return pairs.stream().sorted(comparing(Tuple2::_1, order)).map(Tuple2::_2).toList();
  }

  private static List<?> sort(
      List<Tuple2<Visit, Integer>> pairs, Comparator<Visit> order, boolean ascending)
      throws IOException {
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      Arrangement.Sorted sorted = new Arrangement.Sorted(order, ascending);
      return Workbench.pairs(Sorting.of(bench.workspace, sorted, Workbench.live(pairs))).stream()
          .map(Tuple2::_2)
          .toList();
    }
  }
}
