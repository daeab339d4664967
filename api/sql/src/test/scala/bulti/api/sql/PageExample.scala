package bulti.api.sql

import org.apache.spark.sql.SparkSession

/** The Scala example of docs/spark-session.md. */
object PageExample {
  case class Sale(item: String, units: Option[Int])

  def run(spark: SparkSession): Unit = {
    import spark.implicits._
    val sales = spark.sparkContext.parallelize(Seq(Sale("tea", Some(2)), Sale("jam", None))).toDS()
    println(sales.filter($"units".isNotNull).map(_.item.toUpperCase).collect().toList)
  }
}
