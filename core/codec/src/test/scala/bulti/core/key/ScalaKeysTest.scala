package bulti.core.key

import java.time.DayOfWeek.{FRIDAY, MONDAY}
import java.util.{Comparator, UUID}

import scala.collection.immutable.ArraySeq

import org.junit.jupiter.api.Assertions._
import org.junit.jupiter.api.Test

import bulti.core.bytes.ByteOutput
import bulti.core.codec.ScalaSamples._

class ScalaKeysTest {
  private def assertOneKey(left: Any, right: Any): Unit = {
    assertTrue(Keys.equal(left, right) && Keys.equal(right, left), s"$left and $right")
    assertEquals(Keys.hash(left), Keys.hash(right))
    assertEquals(Keys.contentHash(left), Keys.contentHash(right))
  }

  private def assertTwoKeys(left: Any, right: Any): Unit =
    assertFalse(Keys.equal(left, right) || Keys.equal(right, left), s"$left and $right")

  @Test def keysArePlacedByTheirOwnHash(): Unit = {
    val report = new Report
    val keys = Seq[Any](
      Point(1, 2),
      Visit("ann", Point(1, 2), None, List("a")),
      (1L, 0.5),
      Right(2.0),
      List(1, 2, 3),
      Set(Point(1, 2)),
      Map("a" -> Vector(1)),
      Dot,
      Colour.Green,
      report.Row(1),
      Placed(7, MONDAY),
      Name("Ann", Array("a"))
    )
    for (key <- keys) assertEquals(key.hashCode, Keys.hash(key), key.toString)
  }

  @Test def arraysCountByContentAtAnyDepth(): Unit = {
    val wrappers = Seq[Any => Any](
      Holder(_),
      Left(_),
      List(_),
      Set(_),
      part => Map(part -> part),
      part => Holder((1, Some(Vector(java.util.List.of(part))))))
    for (wrap <- wrappers) {
      assertOneKey(wrap(Shift(MONDAY, Array(9))), wrap(Shift(MONDAY, Array(9))))
      assertTwoKeys(wrap(Shift(MONDAY, Array(9))), wrap(Shift(MONDAY, Array(8))))
      assertTwoKeys(wrap(Shift(MONDAY, Array(9))), wrap(Shift(FRIDAY, Array(9))))
    }
  }

  @Test def enumsAndObjectsHashByName(): Unit = {
    assertEquals(Holder("MONDAY").hashCode, Keys.hash(Holder(MONDAY)))
    assertEquals(Holder(Origin.getClass.getName).hashCode, Keys.hash(Holder(Origin)))
  }

  @Test def scalasEqualityHolds(): Unit = {
    assertOneKey(List(1, 2), 1 to 2)
    assertOneKey(Vector(MONDAY), ArraySeq(MONDAY))
    assertOneKey(Holder(97), Holder('a'))
    assertOneKey(Holder(0.0), Holder(-0.0))
    assertOneKey((1, 2), (1L, BigInt(2)))
    assertOneKey(Word("ash")(1), Word("ash")(2))
    assertOneKey(Name("Ann", Array("a")), Name("ANN", Array("b")))
    assertTwoKeys(Left(1), Right(1))
    assertTwoKeys(List(1), Set(1))
    assertTwoKeys(List(1), List(1, 2))
  }

  @Test def valueClassesMatchByTheirValues(): Unit = {
    for (wrap <- Seq[Any => Any](identity, Holder(_), (_, 1), Set(_))) {
      assertOneKey(wrap(Token(new UUID(1, 2))), wrap(Token(new UUID(1, 2))))
      assertTwoKeys(wrap(Token(new UUID(1, 2))), wrap(Token(new UUID(2, 1))))
      assertOneKey(wrap(Digest(Array(1))), wrap(Digest(Array(1))))
      assertTwoKeys(wrap(Digest(Array(1))), wrap(Digest(Array(2))))
    }
    assertEquals(new UUID(1, 2).hashCode, Keys.hash(Token(new UUID(1, 2))))
    assertEquals("MONDAY".hashCode, Keys.hash(Day(MONDAY)))
  }

  @Test def notANumberMatchesItselfAsItsBytesDo(): Unit =
    for (wrap <- Seq[Double => Any](Reading(_), Holder(_), (_, 1), List(_), n => Some(n.toFloat))) {
      assertOneKey(wrap(Double.NaN), wrap(Double.NaN))
      assertOneKey(wrap(0.0), wrap(-0.0))
      assertTwoKeys(wrap(Double.NaN), wrap(0.0))
    }

  @Test def whatAnEqualsOfItsOwnAcceptsIsOneKey(): Unit =
    assertTrue(Keys.equal(Tag("new", None), Tag("NEW", Some("loud"))))

  @Test def aCopyOfTheEnclosingObjectMakesNoOtherKey(): Unit = {
    val (one, copy) = (new Report, new Report)
    assertOneKey(one.Row(1), copy.Row(1))
    assertTwoKeys(one.Row(1), copy.Row(2))
  }

  @Test def standardOrderingsAreTheNaturalOrder(): Unit = {
    for (order <- Seq(Ordering[String], Ordering[Int], Ordering[Long], Ordering[Double])) {
      assertSame(Comparator.naturalOrder[String], ScalaOrderings.comparator(order))
      assertSame(Comparator.reverseOrder[String], ScalaOrderings.comparator(order.reverse))
    }
    val byLength = Ordering.by[String, Int](_.length).reverse
    assertSame(byLength, ScalaOrderings.comparator(byLength))
  }

  @Test def normalizedBytesSortAsTheOrderingDoes(): Unit = {
    def check[K](keys: Seq[K])(implicit order: Ordering[K]): Unit =
      for (each <- Seq(order, order.reverse); left <- keys; right <- keys) {
        val Seq(first, second) = Seq(left, right).map { key =>
          val out = new ByteOutput(0)
          KeyNormalizer.of(each).write(key, out)
          out.toArray
        }: @unchecked
        val byBytes = java.util.Arrays.compareUnsigned(first, second)
        assertEquals(each.compare(left, right).sign, byBytes.sign, s"$left and $right")
      }
    def pairs[A, B](firsts: Seq[A], seconds: Seq[B]) = firsts.flatMap(a => seconds.map((a, _)))
    val texts = Seq(Nil, Seq(0), Seq(0, 0), Seq(97), Seq(97, 0), Seq(126), Seq(127), Seq(0xffff))
      .map(_.map(_.toChar).mkString)
    val doubles = Seq(Double.NegativeInfinity, -1.5, -0.0, 0.0, Double.MinPositiveValue, Double.NaN)

    check(pairs(texts, Seq(Int.MinValue, -1, 0, 256, Int.MaxValue)))
    check(pairs(texts, texts))(Ordering.Tuple2(Ordering.String.reverse, Ordering.String))
    check(pairs(doubles, Seq(Long.MinValue, -1L, 1L << 40)))
    check(pairs(doubles.map(_.toFloat), Seq(None, Some(false), Some(true))))
    check(pairs(Seq('a', Char.MaxValue), Seq[Byte](-1, 1)).map(p => (p, p._2.toShort, 0)))
    check(Seq(Point(1, 2), Point(2, 1), Point(0, 2)))(Ordering.by(point => (-point.y, point.x)))
    check(texts)(Ordering.Int.on(_.length))
  }

  @Test def anOrderingWithAComparisonOfItsOwnIsNotNormalized(): Unit = {
    val own = Ordering.fromLessThan[Int](_ > _)
    assertNull(KeyNormalizer.of(Ordering.Tuple2(Ordering.Int, own)))
    assertNull(KeyNormalizer.of(Ordering.by[Point, Int](_.x).orElseBy(_.y)))
  }
}
