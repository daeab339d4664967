package bulti.sql.plan;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a query needs of a {@link TableSource}.
 *
 * @param columns positions in the source's schema, ascending; none if rows are only counted
 * @param filters conditions that every wanted row meets
 * @param partitionFilter whether rows are wanted from a partition. It is given a row as wide as the
 *     source's schema, in which only the partition columns need be set.
 */
public record ScanRequest(
    List<Integer> columns,
    List<ColumnFilter> filters,
    Predicate<@Nullable Object[]> partitionFilter) {}
