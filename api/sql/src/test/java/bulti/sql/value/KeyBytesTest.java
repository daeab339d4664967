package bulti.sql.value;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.sql.parser.SqlText;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyBytesTest {
  private final Random random = new Random(16);
  private final KeyBytes bytes = new KeyBytes();

  @Test
  void keysSortAndMatchAsTheirValuesDoInBothDirections() {
    for (String name :
        List.of(
            "BOOLEAN",
            "BIGINT",
            "DOUBLE",
            "STRING",
            "BINARY",
            "DECIMAL(38,2)",
            "ARRAY<STRING>",
            "STRUCT<a: BINARY, b: ARRAY<BIGINT>, c: DOUBLE>")) {
      SqlType type = SqlText.type(name);
      Orderings.Order order = Orderings.of(type);
      for (int i = 0; i < 3000; i++) {
        Object one = value(type);
        Object other = value(type);
        int expected = Integer.signum(order.compareNullable(one, other));
        assertThat(Integer.signum(key(one, true).compareTo(key(other, true))))
            .as(() -> name + Arrays.deepToString(new Object[] {one, other}))
            .isEqualTo(expected);
        assertThat(Integer.signum(key(other, false).compareTo(key(one, false))))
            .isEqualTo(expected);
      }
    }
  }

  /** A further part follows, which must never decide before this one has. */
  private String key(Object value, boolean ascending) {
    bytes.add(value, ascending, ascending);
    bytes.add(null, true, false);
    return bytes.take();
  }

  private Object value(SqlType type) {
    if (random.nextInt(8) == 0) {
      return null;
    } else if (type instanceof SqlArray array) {
      return Stream.generate(() -> value(array.element())).limit(random.nextInt(3)).toArray();
    } else if (type instanceof SqlStruct struct) {
      return struct.types().stream().map(this::value).toArray();
    } else if (type instanceof SqlDecimal) {
      BigInteger digits = new BigInteger(random.nextInt(120), random);
      return new BigDecimal(random.nextBoolean() ? digits : digits.not(), 2);
    }
    return switch ((Primitive) type) {
      case BOOLEAN -> random.nextBoolean();
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DOUBLE -> oneOf(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, random.nextGaussian());
      case STRING ->
          Stream.generate(() -> (String) oneOf("\0", "a", "é", "\uFFFD", "😀"))
              .limit(random.nextInt(4))
              .collect(Collectors.joining());
      default -> Arrays.copyOf(new byte[] {edge(), edge(), edge()}, random.nextInt(4));
    };
  }

  private byte edge() {
    return (byte) (random.nextInt(3) - 1);
  }

  private Object oneOf(Object... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
