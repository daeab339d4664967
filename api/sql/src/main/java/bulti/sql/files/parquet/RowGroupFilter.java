package bulti.sql.files.parquet;

import bulti.sql.plan.ColumnFilter;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import bulti.sql.value.Orderings;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Tells from its statistics that a row group has no row for a filter. */
final class RowGroupFilter {
  private final Map<Integer, Column> columns = new HashMap<>();

  private record Column(String name, SqlType type, Conversion conversion) {}

  /** Lets filters on the column at this position count. */
  void add(int position, SqlType type, PrimitiveType stored, Calendars calendars) {
    Conversion conversion = StoredValues.as(type, stored, calendars);
    // Spark's INT96 has no order, and a change of calendar does not keep one.
    boolean ordered =
        stored.getPrimitiveTypeName() != PrimitiveTypeName.INT96
            && !(type.isDateTime() && calendars.dates() != Calendars.Mode.CORRECTED);
    if (conversion != null && ordered && !stored.isRepetition(Repetition.REPEATED)) {
      columns.put(position, new Column(stored.getName(), type, conversion));
    }
  }

  boolean excludes(BlockMetaData group, ColumnFilter filter) {
    if (filter instanceof ColumnFilter.And and) {
      return excludes(group, and.left()) || excludes(group, and.right());
    } else if (filter instanceof ColumnFilter.Or or) {
      return excludes(group, or.left()) && excludes(group, or.right());
    } else if (filter instanceof ColumnFilter.IsNull isNull) {
      return hasNulls(group, isNull.column(), 0);
    } else if (filter instanceof ColumnFilter.IsNotNull isNotNull) {
      return hasNulls(group, isNotNull.column(), group.getRowCount());
    }
    ColumnFilter.Compare compare = (ColumnFilter.Compare) filter;
    Column column = columns.get(compare.column());
    Statistics<?> known = statistics(group, compare.column());
    if (column == null || known == null || !known.hasNonNullValue()) {
      return hasNulls(group, compare.column(), group.getRowCount());
    }
    int least = order(known.genericGetMin(), compare.value(), column);
    int most = order(known.genericGetMax(), compare.value(), column);
    // NaN is the greatest number, and statistics leave it out.
    boolean mayHideNan = column.type().isFloating();
    boolean seeksNan = mayHideNan && Double.isNaN(((Number) compare.value()).doubleValue());
    return switch (compare.sign()) {
      case EQUAL -> least > 0 || (most < 0 && !seeksNan);
      case NOT_EQUAL -> least == 0 && most == 0 && !mayHideNan;
      case LESS -> least >= 0;
      case LESS_OR_EQUAL -> least > 0;
      case GREATER -> most <= 0 && !mayHideNan;
      case GREATER_OR_EQUAL -> most < 0 && !mayHideNan;
    };
  }

  /** Whether the column is known to have exactly this many. */
  private boolean hasNulls(BlockMetaData group, int position, long count) {
    Statistics<?> known = statistics(group, position);
    return known != null && known.isNumNullsSet() && known.getNumNulls() == count;
  }

  private @Nullable Statistics<?> statistics(BlockMetaData group, int position) {
    Column column = columns.get(position);
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      if (column != null && chunk.getPath().equals(ColumnPath.get(column.name()))) {
        return chunk.getStatistics();
      }
    }
    return null;
  }

  /** A string's bound may be cut short within a character, so it is compared as bytes. */
  private static int order(Object bound, Object value, Column column) {
    Object stored = bound instanceof Binary binary ? binary.getBytes() : bound;
    return value instanceof String text
        ? Arrays.compareUnsigned((byte[]) stored, text.getBytes(StandardCharsets.UTF_8))
        : Orderings.of(column.type()).compare(column.conversion().apply(stored), value);
  }
}
