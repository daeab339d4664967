package bulti.core.codec

import java.math.MathContext
import java.time.DayOfWeek.{FRIDAY, MONDAY}

import scala.collection.immutable._
import scala.collection.mutable

import org.junit.jupiter.api.Assertions._
import org.junit.jupiter.api.Test

import bulti.core.codec.ScalaSamples._
import bulti.core.settings.Settings

class ScalaDataTest {
  private val journeys = Seq(new Journey(Settings.DEFAULTS), new Journey(Journey.KRYO))
  private val kryoRoutes = Route.values.filter(Route.withKryo.contains)

  private val singletons = Seq[AnyRef](None, Nil, Dot, Origin, Colour.Green, Planet.Mars)

  private val values = singletons ++ Seq[Any](
    (),
    Visit("ann", Point(1, 2), Some("x"), List("a", null)),
    (1, 2),
    (Long.MinValue, 0.5),
    ('c', true),
    Tuple1(7L),
    (1, "b", 2.0, ()),
    Left(1),
    Right(Some(null)),
    BigInt(7),
    BigInt(-10).pow(31),
    BigDecimal("1.50"),
    Symbol("s"),
    List.range(0, 100000),
    Vector.empty,
    Vector.range(0, 5),
    Vector.range(0, 40000),
    ArraySeq(1, 2),
    ArraySeq("a"),
    1 to 9 by 2,
    Queue(1, 2),
    Set.empty,
    Set(3, 1),
    Set.range(0, 50),
    Map.empty,
    Map(1 -> "a"),
    Map.from((0 to 50).map(i => Point(i, i) -> i)),
    ListMap(2 -> "b", 1 -> "a"),
    TreeMap(1 -> "a", 2 -> "b")(Ordering.Int.reverse),
    TreeSet("b", "a"),
    BitSet(3, 64),
    mutable.ArrayBuffer(1.5),
    mutable.ListBuffer('c'),
    mutable.Queue(1, 2),
    mutable.ArraySeq(1L),
    mutable.HashMap.from((0 to 50).map(i => 97 * i -> Some(i))),
    mutable.HashSet.from((0 to 50).map(_ * 97)),
    mutable.LinkedHashMap("z" -> 1, "a" -> 2),
    mutable.LinkedHashSet(9, 1),
    mutable.TreeMap(2 -> 1, 1 -> 2),
    mutable.LongMap(5L -> "five")
  )

  @Test def valuesArriveAsJavaSerializationDeliversThem(): Unit =
    for (value <- values; expected = Journey.byJava(value); route <- Route.values) {
      val arrived = route.send(value)
      assertEquals(expected, arrived, route.name)
      assertEquals(expected.getClass, arrived.getClass, route.name)
      assertEquals(expected.toString, arrived.toString, route.name)
    }

  @Test def noValueNeedsAStream(): Unit =
    for (value <- values; journey <- journeys)
      assertTrue(journey.isFast(Holder(value)), value.getClass.getName)

  @Test def objectsStaySingle(): Unit = {
    for (single <- singletons; route <- Route.values)
      assertSame(single, route.send(Holder(single)).content, route.name)
    for (route <- kryoRoutes) assertSame(Unserializable, route.send(Some(Unserializable)).value)
  }

  @Test def underKryoTheContentNeedNotBeSerializable(): Unit = for (route <- kryoRoutes) {
    val handle = new Handle("h")
    val (list, option, map) = route.send((List(handle), Some(handle), mutable.Map(1 -> handle)))
    assertEquals("h", list.head.name)
    assertSame(list.head, option.value)
    assertSame(list.head, map(1))
  }

  @Test def aDecimalKeepsItsPrecision(): Unit = for (route <- Route.values) {
    val arrived = route.send(BigDecimal(1, new MathContext(3, java.math.RoundingMode.UP)))
    assertEquals("0.334", (arrived / 3).toString)
  }

  @Test def aTableOfEnumsHasOneDigestInAnyOrder(): Unit = {
    val codec = journeys.head.sender
    val days = java.time.DayOfWeek.values.toSeq
    val (forwards, backwards) = (ListSet.from(days), ListSet.from(days.reverse))
    journeys.head.bytes(HashSet.from(days))
    assertTrue(codec.takeHashOrder())
    journeys.head.bytes((List(MONDAY, FRIDAY), Set.range(0, 9)))
    assertFalse(codec.takeHashOrder())
    assertEquals(codec.digest(forwards), codec.digest(backwards))
    assertNotEquals(codec.digest(forwards), codec.digest(forwards - MONDAY))
  }

  @Test def aFoldCopiesTheBufferThatItWillChange(): Unit = {
    val buffer = mutable.ArrayBuffer(1)
    val copy = new ValueCopier(journeys.head.sender).apply(buffer)
    assertEquals(buffer, copy)
    assertNotSame(buffer, copy)
  }
}
