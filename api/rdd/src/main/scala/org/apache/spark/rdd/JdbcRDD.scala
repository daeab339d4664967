package org.apache.spark.rdd

import java.sql.{Connection, ResultSet}

import scala.reflect.{classTag, ClassTag}

import bulti.core.closure.ScalaUnary
import bulti.core.plan.Operator.Step
import bulti.core.plan.PlanNode
import bulti.operators.{ApiCall, JdbcRows}
import org.apache.spark.SparkContext
import org.apache.spark.api.java.{JavaRDD, JavaSparkContext}
import org.apache.spark.api.java.function.{Function => JavaFunction}

/**
 * The rows of an SQL query. It cuts the keys from `lowerBound` to `upperBound`, both included, into
 * equal ranges.
 *
 * @param getConnection is called once in each task, which closes the connection
 * @param sql has two `?`, for the least and the greatest key of a range
 * @param mapRow reads the current row, and does not move to another
 */
@SerialVersionUID(1L)
class JdbcRDD[T: ClassTag](
    sc: SparkContext,
    getConnection: () => Connection,
    sql: String,
    lowerBound: Long,
    upperBound: Long,
    numPartitions: Int,
    mapRow: ResultSet => T = JdbcRDD.resultSetToObjectArray _)
    extends ComposedRDD[T](sc, classTag[T]) {

  override private[rdd] def isUnextended: Boolean = getClass == classOf[JdbcRDD[_]]

  override private[rdd] def composeNode(call: ApiCall): PlanNode = {
    val connect = context.clean(getConnection)
    val rows = JdbcRows.of(call, () => connect(), sql, lowerBound, upperBound, numPartitions)
    call.perRecord(rows, Step.MAP, new ScalaUnary(context.clean(mapRow)))
  }
}

object JdbcRDD {

  /** Connects to the database, once in each task. The task closes the connection. */
  trait ConnectionFactory extends Serializable {
    @throws[Exception]
    def getConnection: Connection
  }

  def resultSetToObjectArray(rs: ResultSet): Array[Object] =
    Array.tabulate[Object](rs.getMetaData.getColumnCount)(column => rs.getObject(column + 1))

  /** For Java. Each row becomes an array of its columns. */
  def create(
      sc: JavaSparkContext,
      connectionFactory: ConnectionFactory,
      sql: String,
      lowerBound: Long,
      upperBound: Long,
      numPartitions: Int): JavaRDD[Array[Object]] = {
    val columns: JavaFunction[ResultSet, Array[Object]] = resultSetToObjectArray(_)
    create(sc, connectionFactory, sql, lowerBound, upperBound, numPartitions, columns)
  }

  /** For Java. */
  def create[T](
      sc: JavaSparkContext,
      connectionFactory: ConnectionFactory,
      sql: String,
      lowerBound: Long,
      upperBound: Long,
      numPartitions: Int,
      mapRow: JavaFunction[ResultSet, T]): JavaRDD[T] = {
    val database: JdbcRows.Database = () => connectionFactory.getConnection
    val call = sc.sc().running.call()
    val rows = JdbcRows.of(call, database, sql, lowerBound, upperBound, numPartitions)
    sc.sc().rddOf[ResultSet](rows).toJavaRDD().map(mapRow)
  }
}
