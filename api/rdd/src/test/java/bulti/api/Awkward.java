package bulti.api;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import scala.Tuple2;

/** Keys and values that a fast path could get wrong, and a text that tells them apart. */
final class Awkward {
  enum Colour {
    RED,
    GREEN,
    BLUE
  }

  record Point(int x, String label) implements Serializable {}

  /** Many share a hash. */
  static final class Colliding implements Serializable {
    private final int number;

    Colliding(int number) {
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Colliding that && number == that.number;
    }

    @Override
    public int hashCode() {
      return number % 3;
    }

    @Override
    public String toString() {
      return "#" + number;
    }
  }

  /** Equal ones may differ in their bytes. */
  static final class Caseless implements Serializable {
    private final String text;

    Caseless(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
      return toString().hashCode();
    }

    @Override
    public String toString() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  enum Kind {
    INTEGER,
    LONG,
    DOUBLE,
    SHORT_TEXT,
    LONG_TEXT,
    BYTES,
    ENUM,
    RECORD,
    TUPLE,
    LIST,
    COLLIDING,
    CASELESS,
    MIXED
  }

  private static final Object[] EDGES = {
    null,
    "",
    "\0",
    "\ud800",
    "\uffff",
    "\ud83d\udd25",
    Double.NaN,
    0.0,
    -0.0,
    1,
    1L,
    1.0,
    1f,
    (short) 1,
    'x',
    true,
    Long.MIN_VALUE,
    Integer.MIN_VALUE
  };

  private Awkward() {}

  /** One of about {@code variety} things of a kind; now and then, an edge case of another. */
  static Object draw(Kind kind, int variety, SplittableRandom random) {
    if (random.nextInt(200) == 0) {
      return EDGES[random.nextInt(EDGES.length)];
    }
    int number = random.nextInt(variety) - variety / 3;
    return switch (kind) {
      case INTEGER -> number;
      case LONG -> number * 0x1_0000_0001L;
      case DOUBLE -> number / 4.0;
      case SHORT_TEXT -> "w" + number;
      case LONG_TEXT ->
          "a shared prefix of some length, 불티 ".repeat(1 + Math.abs(number) % 4) + number;
      case BYTES -> ("b" + number).getBytes(StandardCharsets.UTF_8);
      case ENUM -> Colour.values()[Math.floorMod(number, 3)];
      case RECORD -> new Point(number / 2, number % 2 == 0 ? null : "p");
      case TUPLE -> new Tuple2<>(new int[] {number / 3}, Colour.values()[Math.floorMod(number, 3)]);
      case LIST ->
          random.nextBoolean() ? List.of(number, "l") : new ArrayList<>(List.of(number, "l"));
      case COLLIDING -> new Colliding(number % 60);
      case CASELESS -> new Caseless((random.nextBoolean() ? "Key" : "kEY") + number);
      case MIXED -> draw(Kind.values()[random.nextInt(Kind.values().length)], variety, random);
    };
  }

  /** Two things have the same text exactly if they are the same key. */
  static String text(Object thing) {
    if (thing instanceof Tuple2<?, ?> pair) {
      return "(" + text(pair._1()) + "," + text(pair._2()) + ")";
    } else if (thing instanceof List<?> items) {
      return items.stream().map(Awkward::text).toList().toString();
    }
    return thing == null
        ? "null"
        : thing.getClass().getSimpleName() + Arrays.deepToString(new Object[] {thing});
  }

  /** Stands for some things, in any order. */
  static long digest(Iterable<?> things) {
    long sum = 0;
    for (Object thing : things) {
      long hash = text(thing).hashCode();
      sum += hash * hash + 1;
    }
    return sum;
  }
}
