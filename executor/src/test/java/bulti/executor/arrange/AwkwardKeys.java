package bulti.executor.arrange;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import scala.Tuple2;

/** Seeded pairs whose keys cover each way that a table stores one. */
final class AwkwardKeys {
  enum Suit {
    CLUBS,
    HEARTS
  }

  /** Equal whatever the case, so equal ones differ in their bytes; and hashes collide. */
  static final class Caseless implements Serializable {
    private static final long serialVersionUID = 1;
    private final String text;

    Caseless(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless caseless && text.equalsIgnoreCase(caseless.text);
    }

    @Override
    public int hashCode() {
      return text.toLowerCase(Locale.ROOT).hashCode() & 0xFF;
    }
  }

  private static final List<Object> SPECIAL =
      Arrays.asList(
          null,
          "",
          "\0",
          "\0\0",
          "\uD800",
          0.0,
          -0.0,
          Double.NaN,
          true,
          'c',
          (short) 1,
          1f,
          Long.MIN_VALUE,
          Integer.MIN_VALUE,
          Suit.CLUBS,
          Suit.HEARTS,
          "x".repeat(14),
          "x".repeat(15));

  private AwkwardKeys() {}

  static List<Tuple2<Object, Integer>> pairs(SplittableRandom random, int count) {
    int range = 1 + random.nextInt(1500);
    boolean skewed = random.nextBoolean();
    IntFunction<Object> keys = random.nextBoolean() ? n -> key(random, n) : progression(random);
    List<Tuple2<Object, Integer>> pairs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      pairs.add(new Tuple2<>(skewed && i % 2 == 0 ? "hot" : keys.apply(random.nextInt(range)), i));
    }
    return pairs;
  }

  /** Numbers at equal steps, among which a few are off the step, far away or of another class. */
  private static IntFunction<Object> progression(SplittableRandom random) {
    long step = List.of(1L, 3L, 8L, -200L, 3_600_000L, 1L << 44).get(random.nextInt(6));
    long first = List.of(0L, -700L, 1L << 31, (1L << 55) - 500).get(random.nextInt(4));
    boolean longs = random.nextBoolean();
    int strays = 1 << random.nextInt(3, 14);
    return n -> {
      long number = first + n * step;
      return switch (random.nextInt(strays)) {
        case 0 -> key(random, n);
        case 1 -> whole(number + 1, longs);
        case 2 -> whole(number, !longs);
        default -> whole(number, longs);
      };
    };
  }

  private static Object whole(long number, boolean asLong) {
    return asLong ? (Object) number : (Object) (int) number;
  }

  private static Object key(SplittableRandom random, int n) {
    return switch (random.nextInt(11)) {
      case 0 -> n;
      case 1 -> (long) n << (n % 64);
      case 2 -> "k" + n;
      case 3 -> "a key that is too long for its slot " + n;
      case 4 -> "열쇠" + n;
      case 5 ->
          new Tuple2<Object, Object>(random.nextBoolean() ? (Object) n : (Object) (long) n, "t");
      case 6 -> new Caseless((random.nextBoolean() ? "Ab" : "aB") + n);
      case 7 -> random.nextBoolean() ? List.of(n) : new ArrayList<>(List.of(n));
      case 8 -> BigDecimal.valueOf(n, n % 2);
      default -> SPECIAL.get(n % SPECIAL.size());
    };
  }
}
