package bulti.operators;

import bulti.core.function.Cursor;
import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.core.task.TaskScope;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Reads the rows of an SQL query, a range of a numeric key in each partition. */
public final class JdbcRows {
  /** Connects to the database, once in each task. The task closes the connection. */
  public interface Database extends Serializable {
    Connection getConnection() throws Exception;
  }

  private JdbcRows() {}

  /**
   * Cuts the keys from {@code lowerBound} to {@code upperBound}, both included, into equal ranges.
   * Each record is the partition's one result set, at the next of its rows.
   */
  public static PlanNode of(
      ApiCall call,
      Database database,
      String query,
      long lowerBound,
      long upperBound,
      int partitions) {
    BigInteger lower = BigInteger.valueOf(lowerBound);
    BigInteger keys = BigInteger.valueOf(upperBound).subtract(lower).add(BigInteger.ONE);
    IntToLongFunction start =
        range ->
            keys.multiply(BigInteger.valueOf(range))
                .divide(BigInteger.valueOf(partitions))
                .add(lower)
                .longValue();
    List<long[]> ranges =
        IntStream.range(0, partitions)
            .mapToObj(
                range -> new long[] {start.applyAsLong(range), start.applyAsLong(range + 1) - 1})
            .toList();
    return call.perPartition(
        Parallelized.of(call, ranges, partitions),
        false,
        (partition, inputs, task) ->
            rowsOf(
                run(
                    database,
                    query,
                    (long[]) Objects.requireNonNull(inputs.open(0).next()),
                    task)));
  }

  private static ResultSet run(Database database, String query, long[] range, TaskScope task)
      throws Exception {
    Connection connection = database.getConnection();
    task.onCompletion(connection);
    PreparedStatement statement = connection.prepareStatement(query);
    task.onCompletion(statement);
    // MySQL's driver holds the whole result in memory with any other fetch size.
    boolean mysql = connection.getMetaData().getURL().startsWith("jdbc:mysql:");
    statement.setFetchSize(mysql ? Integer.MIN_VALUE : 100);
    statement.setLong(1, range[0]);
    statement.setLong(2, range[1]);
    return statement.executeQuery();
  }

  /** The one result set, at each of its rows in turn. */
  private static Cursor rowsOf(ResultSet results) {
    return new Cursor() {
      @Override
      protected Object advance() {
        try {
          return results.next() ? results : END;
        } catch (SQLException e) {
          throw Rethrow.unchecked(e);
        }
      }
    };
  }
}
