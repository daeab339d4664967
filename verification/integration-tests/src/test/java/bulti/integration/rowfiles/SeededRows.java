package bulti.integration.rowfiles;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Rows of any schema, the same on every engine, and their text. */
final class SeededRows {
  private static final List<String> WORDS =
      List.of(
          "plain",
          "",
          " edges ",
          "a,b",
          "say \"x\"",
          "back\\slash",
          "불티 \uD83D\uDD25",
          "#",
          "a/b=c%");

  private final Random random = new Random(16);

  private SeededRows() {}

  static List<Row> of(StructType schema, int count) {
    SeededRows rows = new SeededRows();
    return IntStream.range(0, count).mapToObj(number -> (Row) rows.value(schema, false)).toList();
  }

  static String text(Object value) {
    if (value instanceof Row row) {
      return IntStream.range(0, row.size()).mapToObj(i -> text(row.get(i))).toList().toString();
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      return CollectionConverters.asJava(map).entrySet().stream()
          .map(entry -> text(entry.getKey()) + "->" + text(entry.getValue()))
          .sorted()
          .toList()
          .toString();
    } else if (value instanceof scala.collection.Seq<?> elements) {
      return CollectionConverters.asJava(elements).stream()
          .map(SeededRows::text)
          .toList()
          .toString();
    } else if (value instanceof byte[] bytes) {
      return Arrays.toString(bytes);
    }
    return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
  }

  private Object value(DataType type, boolean nullable) {
    if (nullable && random.nextInt(6) == 0) {
      return null;
    } else if (type instanceof StructType struct) {
      return RowFactory.create(
          Arrays.stream(struct.fields())
              .map(field -> value(field.dataType(), field.nullable()))
              .toArray());
    } else if (type instanceof ArrayType array) {
      return IntStream.range(0, random.nextInt(4))
          .mapToObj(i -> value(array.elementType(), array.containsNull()))
          .toArray();
    } else if (type instanceof MapType map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int left = random.nextInt(3); left > 0; left--) {
        entries.put(value(map.keyType(), false), value(map.valueType(), map.valueContainsNull()));
      }
      return CollectionConverters.asScala(entries);
    } else if (type instanceof DecimalType decimal) {
      BigInteger digits = new BigInteger(130, random).mod(BigInteger.TEN.pow(decimal.precision()));
      return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale());
    }
    return primitive(type.typeName());
  }

  /** Dates and times reach back to before the Gregorian calendar. */
  private Object primitive(String type) {
    Instant time =
        Instant.ofEpochSecond(
            random.nextLong(-30_000_000_000L, 4_000_000_000L), 1000L * random.nextInt(1_000_000));
    return switch (type) {
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) random.nextInt();
      case "short" -> (short) random.nextInt(3);
      case "integer" -> random.nextInt() >> random.nextInt(32);
      case "long" -> random.nextLong();
      case "float" -> random.nextInt(9) == 0 ? Float.NEGATIVE_INFINITY : random.nextFloat();
      case "double" ->
          random.nextInt(9) == 0
              ? Double.NaN
              : Math.scalb(random.nextGaussian(), random.nextInt(-40, 40));
      case "string" -> WORDS.get(random.nextInt(WORDS.size()));
      case "binary" -> BigInteger.valueOf(random.nextInt()).toByteArray();
      case "date" -> LocalDate.ofInstant(time, ZoneOffset.UTC);
      case "timestamp" -> time;
      case "timestamp_ntz" -> LocalDateTime.ofInstant(time, ZoneOffset.UTC);
      default -> throw new IllegalArgumentException(type);
    };
  }
}
