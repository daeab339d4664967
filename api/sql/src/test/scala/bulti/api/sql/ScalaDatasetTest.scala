package bulti.api.sql

import java.time.LocalDate

import scala.util.Try

import org.apache.spark.sql.{
  functions,
  AnalysisException,
  Column,
  DataFrame,
  Encoders,
  Row,
  SparkSession
}
import org.apache.spark.sql.functions._
import org.junit.jupiter.api.{AfterAll, Test, TestInstance}
import org.junit.jupiter.api.Assertions.{assertEquals, assertThrows, assertTrue}

object ScalaDatasetTest {
  object Color extends Enumeration { val Red, Blue = Value }
  case class Id(value: Long) extends AnyVal
  case class Home(town: String, zip: Option[Int])
  case class Box[T](content: T, more: List[T])
  case class Person(name: String, age: Int, home: Home, tags: Seq[String])
  case class Named(name: String, age: Long)
  case class Tree(children: Seq[Tree])
  case class Kinds(
      id: Id,
      color: Color.Value,
      set: Set[String],
      holes: Vector[Option[Int]],
      scores: Map[String, Double],
      whole: BigInt,
      day: LocalDate,
      box: Box[Short],
      `a pair`: (Int, String)
  )
}

/** The values that are expected are those that Spark 4.2 gives. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ScalaDatasetTest {
  import ScalaDatasetTest._

  private val spark: SparkSession = LocalSessions.builder().getOrCreate()
  import spark.implicits._

  private val people =
    Seq(Person("a", 1, Home("x", Some(1)), Seq("t", "u")), Person("b", 2, null, Nil))

  @AfterAll def stop(): Unit = spark.stop()

  @Test def caseClassesOfEveryKindBecomeRowsAndComeBack(): Unit = {
    val kinds = Kinds(
      Id(1),
      Color.Blue,
      Set("s"),
      Vector(None, Some(2)),
      Map("k" -> 1.5),
      BigInt(7),
      LocalDate.of(2020, 1, 2),
      Box(3, List(4)),
      (5, "p"))
    val rows = spark.sparkContext.parallelize(Seq(kinds)).toDF().repartition(2)

    assertEquals(
      "id BIGINT NOT NULL,color STRING,set ARRAY<STRING>,holes ARRAY<INT>,scores MAP<STRING, DOUBLE>," +
        "whole DECIMAL(38,0),day DATE,box STRUCT<content: SMALLINT NOT NULL, more: ARRAY<SMALLINT>>," +
        "`a pair` STRUCT<_1: INT NOT NULL, _2: STRING>",
      rows.schema.toDDL
    )
    assertEquals(kinds, rows.as[Kinds].head())
    assertEquals(List(Id(1)), Seq(List(Id(1))).toDS().head())
    assertEquals("_1 VOID,_2 VOID", Seq((null, None)).toDF().schema.toDDL)
  }

  @Test def aClassTakesColumnsByNameAndATupleByPosition(): Unit = {
    val rows = people.toDF()

    assertEquals(Named("a", 1), rows.select($"home", $"AGE", $"name").as[Named].head())
    assertEquals((1L, "a"), rows.select($"age", $"name").as[(Long, String)].head())
    assertEquals(("a", 1), rows.select($"name".as[String], $"age".as[Int]).head())
    assertEquals(Home("x", Some(1)), rows.select($"home".as[Home]).head())
    assertThrows(classOf[AnalysisException], () => rows.drop("age").as[Named]: Unit): Unit
  }

  @Test def functionsOfObjectsGiveDatasetsOfAnyEncodedType(): Unit = {
    val typed = people.toDS()

    assertEquals(
      List(Some(Home("x", Some(1))), None),
      typed.map(p => Option(p.home)).collect().toList)
    assertEquals(List("t", "u"), typed.flatMap(_.tags).collect().toList)
    assertEquals(3, typed.mapPartitions(_.map(_.age)).reduce(_ + _))
    assertEquals(classOf[Array[Int]], typed.map(_.age).rdd.collect().getClass)
  }

  @Test def rowsMatchPatternsAndHoldSparksCollections(): Unit = {
    val rows = people.toDF()

    assertEquals("[a,1,[x,1],ArraySeq(t, u)]", rows.head().toString)
    assertEquals(
      List("a1", "b2"),
      rows.rdd.collect { case Row(name: String, age: Int, _, _) => name + age }.collect().toList
    )
  }

  @Test def aFunctionOfColumnsTakesScalasTypes(): Unit = {
    val town = udf((home: Home) => Option(home).map(_.town))
    val next = udf((zip: Long) => zip + 1)
    val size = udf((tags: Seq[String]) => Named("n", tags.size.toLong))
    val rows = people.toDF().select(town($"home"), next($"home.zip"), size($"tags"))

    assertEquals(
      List(Row("x", 2, Row("n", 2)), Row(null, null, Row("n", 0))),
      rows.collect().toList)
  }

  @Test def aFunctionGetsADecimalAtItsColumnsScale(): Unit = {
    val text = udf((amount: java.math.BigDecimal) => amount.toString)
    val amounts = spark.sql("SELECT 1.50 AS small, 1e30BD AS large")

    assertEquals(Row("1.50", "1" + "0" * 30), amounts.select(text($"small"), text($"large")).head())
  }

  @Test def aFunctionOfPrimitivesIsNullableOnlyIfAnArgumentIs(): Unit = {
    val next = udf((number: Int) => number + 1)
    val results = people.toDF().select(next($"age"), next($"home.zip"))

    assertEquals(List(false, true), results.schema.map(_.nullable).toList)
  }

  @Test def aNullForAPrimitiveAndATypeWithoutASchemaAreNamed(): Unit = {
    val zips = people.toDF().select($"home.zip").as[Int]

    assertTrue(Try(zips.collect()).failed.get.getMessage.contains("A null is in `zip`"))
    assertTrue(Try(Encoders.product[Tree]).failed.get.getMessage.contains("refers to itself"))
    assertTrue(Try(Encoders.product[(Int, Thread)]).failed.get.getMessage.contains("Thread"))
  }

  @Test def columnsAreNamedAsSparkNamesThem(): Unit = {
    val rows: DataFrame = Seq((1, "x")).toDF("k", "s")
    val made =
      rows.select($"k" =!= 1, -$"k", $"k".isin(1, 5), trim($"s", "x"), typedLit(Seq(1)), log($"k"))

    assertEquals(
      List(
        "(NOT (k = 1))",
        "negative(k)",
        "(k IN (1, 5))",
        "TRIM(BOTH x FROM s)",
        "ARRAY(1)",
        "ln(k)"),
      made.columns.toList
    )
    assertEquals(List("k", "count(1)"), rows.groupBy("k").agg("*" -> "count").columns.toList)
  }

  @Test def theEngineHasEveryFunctionOfColumns(): Unit = {
    val rows = spark.range(1)
    val ofColumns = functions.getClass.getMethods.filter { method =>
      method.getReturnType == classOf[Column] && method.getParameterTypes.forall(
        _ == classOf[Column])
    }
    val lacking = ofColumns.filter { method =>
      val made = method.invoke(functions, Seq.fill(method.getParameterCount)($"id"): _*)
      Try(rows.select(made.asInstanceOf[Column])).failed.toOption.exists {
        case failure: AnalysisException =>
          failure.getCondition.matches("UNRESOLVED_ROUTINE|WRONG_NUM_ARGS.*")
        case _ => true
      }
    }

    assertTrue(ofColumns.length > 150)
    assertEquals(Nil, lacking.map(_.getName).toList)
  }
}
