package bulti.core.codec

import java.time.DayOfWeek

object ScalaSamples {
  case class Point(x: Int, y: Int)
  case class Visit(user: String, at: Point, referrer: Option[String], tags: List[String])
  case class Holder(content: Any)
  case class Shift(day: DayOfWeek, hours: Array[Int])
  case class Word(text: String)(val position: Int)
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
