package bulti.sql.files.format;

import bulti.sql.plan.ColumnFilter;
import bulti.sql.plan.ScanRequest;
import bulti.sql.type.SqlStruct;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a scan wants of the columns that files hold.
 *
 * @param slots for each column, its place in the rows that are made, or {@link #UNWANTED}
 * @param width the length of those rows, which have places for partition columns too
 * @param filters may spare work. Those on columns that are not wanted must be passed over
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read for each value.
public record Projection(SqlStruct schema, int[] slots, int width, List<ColumnFilter> filters)
    implements Serializable {
  public static final int UNWANTED = -1;

  /** The columns of a request that are in the schema, but for those that folders give. */
  public static Projection of(SqlStruct schema, ScanRequest request, Set<Integer> fromFolders) {
    int[] slots = new int[schema.size()];
    Arrays.setAll(
        slots,
        column -> fromFolders.contains(column) ? UNWANTED : request.columns().indexOf(column));
    return new Projection(schema, slots, request.columns().size(), List.copyOf(request.filters()));
  }

  public boolean wants(int column) {
    return column >= 0 && column < slots.length && slots[column] != UNWANTED;
  }

  /** The positions of the wanted columns, ascending. */
  public int[] columns() {
    return IntStream.range(0, slots.length).filter(this::wants).toArray();
  }
}
