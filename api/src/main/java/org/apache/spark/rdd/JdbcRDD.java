package org.apache.spark.rdd;

import bulti.core.function.Rethrow;
import bulti.core.task.TaskScope;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/** Reads the rows of an SQL query, a range of a numeric key in each partition. */
public final class JdbcRDD {
  /** Connects to the database, once in each task. The task closes the connection. */
  public interface ConnectionFactory extends Serializable {
    Connection getConnection() throws Exception;
  }

  private JdbcRDD() {}

  /** Each row becomes an array of its columns. */
  public static JavaRDD<Object[]> create(
      JavaSparkContext context,
      ConnectionFactory database,
      String query,
      long lowerBound,
      long upperBound,
      int partitions) {
    return create(
        context,
        database,
        query,
        lowerBound,
        upperBound,
        partitions,
        JdbcRDD::resultSetToObjectArray);
  }

  /**
   * Cuts the keys from {@code lowerBound} to {@code upperBound}, both included, into equal ranges.
   *
   * @param query has two {@code ?}, for the least and the greatest key of a range
   * @param readRow reads the current row, and does not move to another
   */
  public static <T> JavaRDD<T> create(
      JavaSparkContext context,
      ConnectionFactory database,
      String query,
      long lowerBound,
      long upperBound,
      int partitions,
      Function<ResultSet, T> readRow) {
    BigInteger lower = BigInteger.valueOf(lowerBound);
    BigInteger keys = BigInteger.valueOf(upperBound).subtract(lower).add(BigInteger.ONE);
    java.util.function.IntToLongFunction start =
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
    return context
        .parallelize(ranges, partitions)
        .flatMap(range -> new Rows(run(database, query, range)))
        .map(readRow);
  }

  public static Object[] resultSetToObjectArray(ResultSet row) {
    try {
      Object[] columns = new Object[row.getMetaData().getColumnCount()];
      for (int column = 0; column < columns.length; column++) {
        columns[column] = row.getObject(column + 1);
      }
      return columns;
    } catch (SQLException e) {
      throw Rethrow.unchecked(e);
    }
  }

  private static ResultSet run(ConnectionFactory database, String query, long[] range)
      throws Exception {
    TaskScope task = Objects.requireNonNull(TaskContextImpl.current()).scope();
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
  private static final class Rows implements Iterator<ResultSet> {
    private final ResultSet cursor;
    private boolean unread;
    private boolean ended;

    Rows(ResultSet cursor) {
      this.cursor = cursor;
    }

    @Override
    public boolean hasNext() {
      if (!unread && !ended) {
        try {
          unread = cursor.next();
        } catch (SQLException e) {
          throw Rethrow.unchecked(e);
        }
        ended = !unread;
      }
      return unread;
    }

    @Override
    public ResultSet next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      unread = false;
      return cursor;
    }
  }
}
