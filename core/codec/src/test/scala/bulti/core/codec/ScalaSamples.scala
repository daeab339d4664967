package bulti.core.codec

import java.time.DayOfWeek

object ScalaSamples {
  case class Point(x: Int, y: Int)
  case class Visit(user: String, at: Point, referrer: Option[String], tags: List[String])
  case class Holder(content: Any)
  case class Shift(day: DayOfWeek, hours: Array[Int])
  case class Word(text: String)(val position: Int)
  case class Reading(level: Double)
  case class Day(value: DayOfWeek) extends AnyVal
  case class Token(value: java.util.UUID) extends AnyVal
  case class Digest(bytes: Array[Byte]) extends AnyVal
  case object Dot
  object Origin extends Serializable
  object Unserializable
  class Handle(val name: String)

  case class Name(text: String, aliases: Array[String]) {
    override def equals(other: Any): Boolean = other match {
      case name: Name => text.equalsIgnoreCase(name.text)
      case _ => false
    }
    override def hashCode: Int = text.toLowerCase.hashCode
  }

  /** Its parameter is named as an editor's completion names it. */
  case class Tag(text: String, note: Option[String]) {
    override def equals(x$1: Any): Boolean = x$1 match {
      case tag: Tag => text.equalsIgnoreCase(tag.text)
      case _ => false
    }
    override def hashCode: Int = text.toLowerCase.hashCode
  }

  case class Placed(id: Int, day: DayOfWeek) {
    override def hashCode: Int = id
  }

  class Report extends Serializable {
    case class Row(id: Int)
  }

  object Colour extends Enumeration {
    val Red, Green = Value
  }

  object Planet extends Enumeration {
    protected case class Body(mass: Double) extends super.Val
    val Mars: Value = Body(6.4e23)
  }
}
