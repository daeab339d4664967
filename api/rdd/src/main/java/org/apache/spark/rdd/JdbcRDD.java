package org.apache.spark.rdd;

import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.operators.JdbcRows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/** Reads the rows of an SQL query, a range of a numeric key in each partition. */
public final class JdbcRDD {
  /** Connects to the database, once in each task. The task closes the connection. */
  public interface ConnectionFactory extends JdbcRows.Database {
    @Override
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
    SparkContext spark = context.sc();
    PlanNode rows =
        JdbcRows.of(spark.running().call(), database, query, lowerBound, upperBound, partitions);
    return new RDD<ResultSet>(spark, rows).toJavaRDD().map(readRow);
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
}
