package bulti.sql.function;

import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The functions that make several rows of one value. */
public final class Generators {
  private Generators() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "explode", "explode_outer", "posexplode", "posexplode_outer" -> exploded(call.arity(1));
      default -> null;
    };
  }

  /** As many rows without columns as a BIGINT says. */
  public static Term copies(Term count, SqlOptions options) {
    Operation.Generator.Rows rows =
        value -> LongStream.range(0, (Long) value).mapToObj(unused -> new Object[0]).iterator();
    return new Invocation("copies", List.of(count), options)
        .applies(SqlStruct.of(), new Operation.Generator("copies", SqlStruct.of(), rows, false));
  }

  private static Term exploded(Invocation call) {
    boolean numbered = call.name().startsWith("pos");
    boolean outer = call.name().endsWith("_outer");
    List<SqlField> columns = new ArrayList<>();
    if (numbered) {
      columns.add(new SqlField("pos", Primitive.INTEGER, outer));
    }
    if (call.type(0) instanceof SqlMap map) {
      columns.add(new SqlField("key", map.key(), outer));
      columns.add(new SqlField("value", map.value(), outer || map.valueContainsNull()));
    } else {
      columns.add(
          new SqlField("col", call.array(0).element(), outer || call.array(0).containsNull()));
    }
    SqlStruct type = new SqlStruct(columns);
    Operation.Generator.Rows rows =
        value ->
            value instanceof MapValue map
                ? new Entries(numbered, map.keys(), map.values())
                : new Entries(numbered, (Object[]) value);
    return call.applies(type, new Operation.Generator(call.name(), type, rows, outer));
  }

  /** Rows made of the elements at each position of some arrays. */
  private static final class Entries implements Iterator<@Nullable Object[]> {
    private final int first;
    private final @Nullable Object[][] arrays;
    private int position;

    Entries(boolean numbered, @Nullable Object[]... arrays) {
      this.first = numbered ? 1 : 0;
      this.arrays = arrays;
    }

    @Override
    public boolean hasNext() {
      return position < arrays[0].length;
    }

    @Override
    public @Nullable Object[] next() {
      @Nullable Object[] row = new Object[first + arrays.length];
      if (first > 0) {
        row[0] = position;
      }
      for (int i = 0; i < arrays.length; i++) {
        row[first + i] = arrays[i][position];
      }
      position++;
      return row;
    }
  }
}
