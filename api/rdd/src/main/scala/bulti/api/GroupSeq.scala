package bulti.api

import scala.collection.immutable.AbstractSeq
import scala.jdk.CollectionConverters._

import bulti.core.function.Unary
import bulti.core.group.Group

/**
 * The values of one key as a Scala sequence. It is a view, since a group may be larger than memory.
 * Its name and field are part of the object file format.
 */
@SerialVersionUID(1L)
final class GroupSeq[T](val group: Group) extends AbstractSeq[T] with Serializable {
  override def length: Int = group.size()

  override def knownSize: Int = group.size()

  override def isEmpty: Boolean = group.isEmpty()

  override def apply(index: Int): T = group.get(index).asInstanceOf[T]

  override def iterator: Iterator[T] = group.iterator().asScala.asInstanceOf[Iterator[T]]

  override def foreach[U](f: T => U): Unit = {
    val values = group.iterator()
    while (values.hasNext) f(values.next().asInstanceOf[T])
  }

  /** A list, as any sequence's would be, without the views and iterators in between. */
  override def map[U](f: T => U): Seq[U] = {
    val mapped = List.newBuilder[U]
    val values = group.iterator()
    while (values.hasNext) mapped += f(values.next().asInstanceOf[T])
    mapped.result()
  }
}

object GroupSeq {

  /** For the values of a grouping: a view of its one group, or a tuple of its two to four. */
  def viewing: Unary[AnyRef, AnyRef] = new Viewing

  def isViewing(function: AnyRef): Boolean = function.isInstanceOf[Viewing]

  /** For the values of a grouping of any number of datasets. */
  def all(groups: Any): Array[Iterable[_]] = groups match {
    case several: Array[AnyRef] => several.map[Iterable[_]](of)
    case one => Array[Iterable[_]](of(one))
  }

  private def of(group: Any) = new GroupSeq[Any](group.asInstanceOf[Group])

  /** Not an object, whose serialized form would keep tasks from sharing their code. */
  @SerialVersionUID(1L)
  private final class Viewing extends Unary[AnyRef, AnyRef] {
    override def call(groups: AnyRef): AnyRef = groups match {
      case sides: Array[AnyRef] =>
        if (sides.length == 2) (of(sides(0)), of(sides(1)))
        else if (sides.length == 3) (of(sides(0)), of(sides(1)), of(sides(2)))
        else (of(sides(0)), of(sides(1)), of(sides(2)), of(sides(3)))
      case one => of(one)
    }
  }
}
