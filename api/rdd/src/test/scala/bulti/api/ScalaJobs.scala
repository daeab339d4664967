package bulti.api

import scala.reflect.{classTag, ClassTag}

import org.apache.spark.{SparkConf, SparkContext}
import org.junit.jupiter.api.{AfterAll, Assertions, BeforeAll, TestInstance}

/** Gives a class's tests one context, on two threads, whose tasks may fail once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ScalaJobs {
  var sc: SparkContext = _

  @BeforeAll def start(): Unit = sc = new SparkContext("local[2,2]", "test", new SparkConf(false))

  @AfterAll def stop(): Unit = sc.stop()

  def same(expected: Any, actual: Any): Unit = Assertions.assertEquals(expected, actual)

  def fails[E <: Throwable: ClassTag](words: String*)(attempt: => Any): E = {
    val kind = classTag[E].runtimeClass.asInstanceOf[Class[E]]
    val failure = Assertions.assertThrows(kind, () => attempt: Unit)
    words.foreach(word =>
      Assertions.assertTrue(failure.getMessage.contains(word), failure.getMessage))
    failure
  }
}
