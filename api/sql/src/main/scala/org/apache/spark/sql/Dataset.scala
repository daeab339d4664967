package org.apache.spark.sql

import java.{util => ju}

import scala.annotation.{unused, varargs}
import scala.jdk.CollectionConverters._
import scala.util.Random

import bulti.api.ScalaFunctions
import bulti.api.sql.{Columns, DatasetFiles, MappedEncoder, Reports, SparkTypes, TypedRelation}
import bulti.core.closure.ScalaUnary
import bulti.core.plan.Storage
import bulti.sql.error.SqlException
import bulti.sql.plan.JoinType
import bulti.sql.session.Relation
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.api.java.function._
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.Column.{expressions, named}
import org.apache.spark.sql.types.{Metadata, StructType}
import org.apache.spark.storage.StorageLevel

/** Rows with a schema, read as `T`s. Each step is checked at once, and computed by an action. */
class Dataset[T] private[sql] (
    val sparkSession: SparkSession,
    @transient private[this] val content: TypedRelation[T]
) extends Serializable {

  // What it is.

  @transient lazy val schema: StructType = SparkTypes.struct(relation.schema)
  def encoder: Encoder[T] = typed.encoder
  def columns: Array[String] = schema.fieldNames
  def dtypes: Array[(String, String)] = schema.fields.map(f => (f.name, f.dataType.toString))
  def isStreaming: Boolean = false
  def printSchema(): Unit = printSchema(Int.MaxValue)
  def printSchema(level: Int): Unit = println(schema.treeString(level))
  def explain(): Unit = println(translated(relation.explain))
  def explain(@unused extended: Boolean): Unit = explain()
  def explain(@unused mode: String): Unit = explain()
  def col(colName: String): Column = new Column(translated(relation.column(colName)))
  def apply(colName: String): Column = col(colName)
  override def toString: String = s"[${SparkTypes.briefFields(relation.schema, 2)}]"

  // Conversions.

  @transient lazy val rdd: RDD[T] = sparkSession.sparkContext
    .rddOf(
      translated(typed.objects(sparkSession.call)),
      typed.encoder.runtimeClass.asInstanceOf[Class[T]])
  def toJavaRDD: JavaRDD[T] = rdd.toJavaRDD()
  def javaRDD: JavaRDD[T] = toJavaRDD
  def toDF(): DataFrame = frame(relation)
  @varargs def toDF(colNames: String*): DataFrame = frame(relation.toDF(colNames.asJava))
  def as[U](implicit encoder: Encoder[U]): Dataset[U] = sparkSession.dataset(typed.as(encoder))
  def as(alias: String): Dataset[T] = alike(relation.alias(alias))
  def as(alias: Symbol): Dataset[T] = as(alias.name)
  def alias(alias: String): Dataset[T] = as(alias)
  def alias(alias: Symbol): Dataset[T] = as(alias)
  def toJSON: Dataset[String] = sparkSession.dataset(DatasetFiles.toJson(relation))
  def write: DataFrameWriter[T] = new DataFrameWriter(this)
  def transform[U, D <: Dataset[_]](t: Dataset[T] => D): D = t(this)

  @throws[AnalysisException]
  def createTempView(viewName: String): Unit = createTempView(viewName, false, false)
  def createOrReplaceTempView(viewName: String): Unit = createTempView(viewName, true, false)
  def registerTempTable(tableName: String): Unit = createOrReplaceTempView(tableName)
  def createTempView(viewName: String, replace: Boolean, global: Boolean): Unit = translated {
    if (global) throw SqlException.unsupported("A global temporary view")
    sparkSession.engineSession.createView(viewName, relation, replace)
  }

  // Columns.

  @varargs def select(cols: Column*): DataFrame = frame(relation.select(expressions(cols)))
  @varargs def select(col: String, cols: String*): DataFrame = select(named(col, cols): _*)
  @varargs def selectExpr(exprs: String*): DataFrame = select(exprs.map(parsed): _*)
  def select[A](a: TypedColumn[T, A]): Dataset[A] =
    sparkSession.dataset(Columns.select(relation, a))
  def select[A, B](a: TypedColumn[T, A], b: TypedColumn[T, B]): Dataset[(A, B)] = tuples(a, b)
  def select[A, B, C](
      a: TypedColumn[T, A],
      b: TypedColumn[T, B],
      c: TypedColumn[T, C]): Dataset[(A, B, C)] = tuples(a, b, c)
  def select[A, B, C, D](
      a: TypedColumn[T, A],
      b: TypedColumn[T, B],
      c: TypedColumn[T, C],
      d: TypedColumn[T, D]): Dataset[(A, B, C, D)] = tuples(a, b, c, d)
  def select[A, B, C, D, E](
      a: TypedColumn[T, A],
      b: TypedColumn[T, B],
      c: TypedColumn[T, C],
      d: TypedColumn[T, D],
      e: TypedColumn[T, E]): Dataset[(A, B, C, D, E)] = tuples(a, b, c, d, e)

  def withColumn(colName: String, col: Column): DataFrame =
    frame(relation.withColumns(ju.List.of(colName), ju.List.of(col.expression)))
  def withColumn(colName: String, col: Column, metadata: Metadata): DataFrame =
    withColumn(colName, col.as(colName, metadata))
  def withColumns(colsMap: Map[String, Column]): DataFrame = withColumns(colsMap.asJava)
  def withColumns(colsMap: ju.Map[String, Column]): DataFrame =
    frame(
      relation
        .withColumns(new ju.ArrayList(colsMap.keySet), expressions(colsMap.values.asScala.toSeq)))
  def withColumnRenamed(existingName: String, newName: String): DataFrame =
    frame(relation.withColumnRenamed(existingName, newName))
  def withColumnsRenamed(colsMap: Map[String, String]): DataFrame = withColumnsRenamed(
    colsMap.asJava)
  def withColumnsRenamed(colsMap: ju.Map[String, String]): DataFrame =
    colsMap.asScala.foldLeft(toDF())((rows, names) => rows.withColumnRenamed(names._1, names._2))

  def drop(colName: String): DataFrame = frame(relation.drop(ju.List.of(colName)))
  @varargs def drop(colNames: String*): DataFrame = frame(relation.drop(colNames.asJava))
  def drop(col: Column): DataFrame = drop(col, Nil: _*)
  @varargs def drop(col: Column, cols: Column*): DataFrame =
    frame(relation.dropColumns(expressions(col +: cols)))

  // Rows.

  def filter(condition: Column): Dataset[T] = alike(relation.filter(condition.expression))
  def filter(conditionExpr: String): Dataset[T] = filter(parsed(conditionExpr))
  def where(condition: Column): Dataset[T] = filter(condition)
  def where(conditionExpr: String): Dataset[T] = filter(conditionExpr)
  def na: DataFrameNaFunctions = new DataFrameNaFunctions(this)
  def limit(n: Int): Dataset[T] = alike(relation.limit(n))
  def offset(n: Int): Dataset[T] = alike(relation.offset(n))

  def distinct(): Dataset[T] = alike(relation.distinct)
  def dropDuplicates(): Dataset[T] = distinct()
  def dropDuplicates(colNames: Seq[String]): Dataset[T] = alike(
    relation.dropDuplicates(colNames.asJava))
  def dropDuplicates(colNames: Array[String]): Dataset[T] = dropDuplicates(colNames.toSeq)
  @varargs def dropDuplicates(col1: String, cols: String*): Dataset[T] = dropDuplicates(
    col1 +: cols)

  def sample(fraction: Double): Dataset[T] = sample(false, fraction)
  def sample(fraction: Double, seed: Long): Dataset[T] = sample(false, fraction, seed)
  def sample(withReplacement: Boolean, fraction: Double): Dataset[T] =
    sample(withReplacement, fraction, Random.nextLong())
  def sample(withReplacement: Boolean, fraction: Double, seed: Long): Dataset[T] =
    alike(relation.sample(withReplacement, fraction, seed))

  @varargs def sort(sortExprs: Column*): Dataset[T] = alike(
    relation.sort(expressions(sortExprs), true))
  @varargs def sort(sortCol: String, sortCols: String*): Dataset[T] = sort(
    named(sortCol, sortCols): _*)
  @varargs def orderBy(sortExprs: Column*): Dataset[T] = sort(sortExprs: _*)
  @varargs def orderBy(sortCol: String, sortCols: String*): Dataset[T] = sort(sortCol, sortCols: _*)
  @varargs def sortWithinPartitions(sortExprs: Column*): Dataset[T] =
    alike(relation.sort(expressions(sortExprs), false))
  @varargs def sortWithinPartitions(sortCol: String, sortCols: String*): Dataset[T] =
    sortWithinPartitions(named(sortCol, sortCols): _*)

  def coalesce(numPartitions: Int): Dataset[T] = alike(relation.coalesce(numPartitions))
  def repartition(numPartitions: Int): Dataset[T] = repartition(numPartitions, Nil: _*)
  @varargs def repartition(numPartitions: Int, partitionExprs: Column*): Dataset[T] =
    alike(relation.repartition(Integer.valueOf(numPartitions), expressions(partitionExprs)))
  @varargs def repartition(partitionExprs: Column*): Dataset[T] =
    alike(relation.repartition(null, expressions(partitionExprs)))

  /** No hint changes an answer, and only `broadcast` changes the plan. */
  @varargs def hint(name: String, @unused parameters: Any*): Dataset[T] =
    if (name.equalsIgnoreCase("broadcast")) alike(relation.broadcast) else this

  // Groups.

  @varargs def groupBy(cols: Column*): RelationalGroupedDataset =
    new RelationalGroupedDataset(this, cols)
  @varargs def groupBy(col1: String, cols: String*): RelationalGroupedDataset =
    groupBy((col1 +: cols).map(col): _*)
  @varargs def agg(expr: Column, exprs: Column*): DataFrame = groupBy().agg(expr, exprs: _*)
  def agg(aggExpr: (String, String), aggExprs: (String, String)*): DataFrame =
    groupBy().agg(aggExpr, aggExprs: _*)
  def agg(exprs: Map[String, String]): DataFrame = groupBy().agg(exprs)
  def agg(exprs: ju.Map[String, String]): DataFrame = groupBy().agg(exprs)
  @varargs def describe(cols: String*): DataFrame = frame(
    Reports.describe(
      sparkSession.call,
      (if (cols.isEmpty) this else select(cols.map(col): _*)).relation)
  )

  // Two Datasets.

  def crossJoin(right: Dataset[_]): DataFrame = frame(
    relation.join(right.relation, JoinType.CROSS, null))
  def join(right: Dataset[_]): DataFrame = frame(
    relation.join(right.relation, JoinType.INNER, null))
  def join(right: Dataset[_], joinExprs: Column): DataFrame = join(right, joinExprs, "inner")
  def join(right: Dataset[_], joinExprs: Column, joinType: String): DataFrame =
    frame(
      relation
        .join(right.relation, JoinType.named(joinType), Option(joinExprs).map(_.expression).orNull))
  def join(right: Dataset[_], usingColumn: String): DataFrame = join(right, Seq(usingColumn))
  def join(right: Dataset[_], usingColumn: String, joinType: String): DataFrame =
    join(right, Seq(usingColumn), joinType)
  def join(right: Dataset[_], usingColumns: Array[String]): DataFrame =
    join(right, usingColumns.toSeq)
  def join(right: Dataset[_], usingColumns: Array[String], joinType: String): DataFrame =
    join(right, usingColumns.toSeq, joinType)
  def join(right: Dataset[_], usingColumns: Seq[String]): DataFrame =
    join(right, usingColumns, "inner")
  def join(right: Dataset[_], usingColumns: Seq[String], joinType: String): DataFrame =
    frame(relation.joinUsing(right.relation, JoinType.named(joinType), usingColumns.asJava))

  def union(other: Dataset[T]): Dataset[T] = alike(relation.union(other.relation))
  def unionAll(other: Dataset[T]): Dataset[T] = union(other)
  def unionByName(other: Dataset[T]): Dataset[T] = unionByName(other, false)
  def unionByName(other: Dataset[T], allowMissingColumns: Boolean): Dataset[T] =
    alike(relation.unionByName(other.relation, allowMissingColumns))
  def intersect(other: Dataset[T]): Dataset[T] = alike(relation.intersect(other.relation, false))
  def intersectAll(other: Dataset[T]): Dataset[T] = alike(relation.intersect(other.relation, true))
  def except(other: Dataset[T]): Dataset[T] = alike(relation.except(other.relation, false))
  def exceptAll(other: Dataset[T]): Dataset[T] = alike(relation.except(other.relation, true))

  // Functions of objects.

  def filter(func: T => Boolean): Dataset[T] =
    sparkSession.dataset(typed.filter(new ScalaUnary(func)))
  def filter(func: FilterFunction[T]): Dataset[T] = filter((value: T) => func.call(value))
  def map[U](func: T => U)(implicit encoder: Encoder[U]): Dataset[U] =
    sparkSession.dataset(typed.map(new ScalaUnary(func), encoder))
  def map[U](func: MapFunction[T, U], encoder: Encoder[U]): Dataset[U] =
    map((value: T) => func.call(value))(encoder)
  def flatMap[U](func: T => IterableOnce[U])(implicit encoder: Encoder[U]): Dataset[U] =
    sparkSession.dataset(typed.flatMap(new ScalaUnary(func), encoder))
  def flatMap[U](f: FlatMapFunction[T, U], encoder: Encoder[U]): Dataset[U] =
    sparkSession.dataset(typed.flatMap(f, encoder))
  def mapPartitions[U](func: Iterator[T] => Iterator[U])(implicit encoder: Encoder[U]): Dataset[U] =
    sparkSession.dataset(typed.mapPartitions(ScalaFunctions.onIterator(func), encoder))
  def mapPartitions[U](f: MapPartitionsFunction[T, U], encoder: Encoder[U]): Dataset[U] =
    mapPartitions((values: Iterator[T]) => f.call(values.asJava).asScala)(encoder)

  // The cache.

  def cache(): Dataset[T] = persist()
  def persist(): Dataset[T] = persist(StorageLevel.MEMORY_AND_DISK)
  def persist(newLevel: StorageLevel): Dataset[T] = {
    import newLevel.{deserialized, replication, useDisk, useMemory, useOffHeap}
    translated(
      relation.persist(new Storage(useDisk, useMemory, useOffHeap, deserialized, replication)))
    this
  }
  def unpersist(): Dataset[T] = { relation.unpersist(); this }
  def unpersist(@unused blocking: Boolean): Dataset[T] = unpersist()
  def storageLevel: StorageLevel = {
    val kept = relation.storage
    StorageLevel(kept.disk, kept.memory, kept.offHeap, kept.deserialized, kept.replicas)
  }

  // Actions.

  def count(): Long = translated(relation.count(sparkSession.call))
  def isEmpty: Boolean = translated(relation.take(sparkSession.call, 1)).isEmpty
  def collectAsList(): ju.List[T] = translated(typed.collect(sparkSession.call))
  def collect(): Array[T] = array(collectAsList())
  def takeAsList(n: Int): ju.List[T] = translated(typed.take(sparkSession.call, n))
  def take(n: Int): Array[T] = array(takeAsList(n))
  def head(n: Int): Array[T] = take(n)
  def head(): T = take(1).head
  def first(): T = head()
  def toLocalIterator(): ju.Iterator[T] = toJavaRDD.toLocalIterator()
  def reduce(func: (T, T) => T): T = rdd.reduce(func)
  def reduce(func: ReduceFunction[T]): T = reduce((left: T, right: T) => func.call(left, right))
  def foreach(f: T => Unit): Unit = rdd.foreach(f)
  def foreach(func: ForeachFunction[T]): Unit = foreach((value: T) => func.call(value))
  def foreachPartition(f: Iterator[T] => Unit): Unit = rdd.foreachPartition(f)
  def foreachPartition(func: ForeachPartitionFunction[T]): Unit =
    foreachPartition((values: Iterator[T]) => func.call(values.asJava))

  def show(): Unit = show(20)
  def show(numRows: Int): Unit = show(numRows, true)
  def show(truncate: Boolean): Unit = show(20, truncate)
  def show(numRows: Int, truncate: Boolean): Unit = show(numRows, if (truncate) 20 else 0)
  def show(numRows: Int, truncate: Int): Unit = show(numRows, truncate, false)
  def show(numRows: Int, truncate: Int, vertical: Boolean): Unit =
    println(showString(numRows, truncate, vertical))
  private[sql] def showString(numRows: Int, truncate: Int, vertical: Boolean): String =
    translated(Reports.show(sparkSession.call, relation, numRows, truncate, vertical))

  private[sql] def typed: TypedRelation[T] = sparkSession.onDriver(content)
  private[sql] def relation: Relation = typed.relation

  private def parsed(text: String) = new Column(translated(relation.session.expression(text)))
  private def frame(rows: => Relation): DataFrame = sparkSession.frame(rows)
  private def alike(rows: => Relation): Dataset[T] = sparkSession.dataset(typed.`with`(rows))
  private def array(objects: ju.List[T]): Array[T] = typed.toArray(objects).asInstanceOf[Array[T]]
  private def tuples[U](cols: TypedColumn[T, _]*): Dataset[U] =
    select(cols: _*).as(MappedEncoder.tuple[U](cols.map(_.encoder): _*))
}
