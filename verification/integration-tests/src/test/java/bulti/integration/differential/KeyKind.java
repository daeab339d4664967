package bulti.integration.differential;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import scala.Tuple2;

/** Ways to write a number as a key. Two keys of one kind match when their numbers do. */
enum KeyKind {
  INTEGER,
  INTEGER_OR_LONG,
  STRING_OR_NULL,
  LONG_STRING,
  TUPLE_WITH_ENUM,
  LIST,
  CASELESS,
  COLLIDING,
  RECORD,
  ARRAY;

  private static final String PREFIX = "a key too long to lie in a table's entry, number ";

  /** Equal keys whose bytes differ. */
  static final class Caseless implements Serializable {
    private static final long serialVersionUID = 1;

    final String text;

    Caseless(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return text.toLowerCase(Locale.ROOT).hashCode();
    }
  }

  /** Shares its hash with three others, and can be reused. */
  static final class Colliding implements Serializable {
    private static final long serialVersionUID = 1;

    int number;

    Colliding(int number) {
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Colliding that && number == that.number;
    }

    @Override
    public int hashCode() {
      return number / 4;
    }
  }

  private record Numbered(String name, int number) implements Serializable {}

  /** A kind that Spark gets right: it cannot match arrays, and its Kryo cannot copy records. */
  KeyKind tamed() {
    return this == RECORD || this == ARRAY ? INTEGER : this;
  }

  /** The {@code variant} changes how the key looks, and never what it equals. */
  Object key(int number, long variant) {
    return switch (this) {
      case INTEGER -> number;
      case INTEGER_OR_LONG -> number % 50 == 49 ? (Object) (long) number : (Object) number;
      case STRING_OR_NULL -> number == 0 ? null : Integer.toString(number);
      case LONG_STRING -> PREFIX + number;
      case TUPLE_WITH_ENUM -> new Tuple2<>(RandomProgram.pick(TimeUnit.values(), number), number);
      case LIST -> new ArrayList<>(List.of(number, "k"));
      case CASELESS -> new Caseless((variant % 2 == 0 ? "k" : "K") + number);
      case COLLIDING -> new Colliding(number);
      case RECORD -> new Numbered("k", number);
      case ARRAY -> new int[] {number};
    };
  }

  static int numberOf(Object key) {
    if (key instanceof Number number) {
      return number.intValue();
    } else if (key instanceof String text) {
      return Integer.parseInt(text.substring(text.lastIndexOf(' ') + 1));
    } else if (key instanceof Tuple2<?, ?> pair) {
      return numberOf(pair._2());
    } else if (key instanceof List<?> list) {
      return numberOf(list.get(0));
    } else if (key instanceof Caseless caseless) {
      return numberOf(caseless.text.substring(1));
    } else if (key instanceof Colliding colliding) {
      return colliding.number;
    } else if (key instanceof Numbered numbered) {
      return numbered.number;
    }
    return key == null ? 0 : ((int[]) key)[0];
  }
}
