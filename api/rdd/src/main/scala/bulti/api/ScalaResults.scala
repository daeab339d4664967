package bulti.api

import java.util.{List => JavaList, Map => JavaMap}

import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.reflect.ClassTag

/** Gives the engine's results the collections that Spark returns, since programs print them. */
object ScalaResults {

  def array[T](records: JavaList[_])(implicit tag: ClassTag[T]): Array[T] = {
    val array = tag.newArray(records.size())
    (array: AnyRef) match {
      case objects: Array[AnyRef] => records.toArray[AnyRef](objects)
      case _ => records.iterator().asScala.asInstanceOf[Iterator[T]].copyToArray(array)
    }
    array
  }

  def sequence[T](records: JavaList[_]): Seq[T] =
    scala.collection.immutable.ArraySeq.unsafeWrapArray(records.toArray()).asInstanceOf[Seq[T]]

  def immutableMap[K, V](entries: JavaMap[_, _]): collection.Map[K, V] =
    copied[K, V](entries)(_.toMap)

  def mutableMap[K, V](entries: JavaMap[_, _]): collection.Map[K, V] = copied[K, V](entries) {
    all =>
      // The table's size decides the order in which it prints.
      val map = mutable.HashMap.empty[K, V]
      map.sizeHint(all.size)
      all.foreachEntry(map.update)
      map
  }

  /** The lines that `printer` prints. */
  def printed(printer: (String => Unit) => Unit): Iterator[String] = {
    val lines = mutable.ArrayBuffer.empty[String]
    printer(lines += _)
    lines.iterator
  }

  /** The engine's map finds an array by its content, as Scala's would not, and is then kept. */
  private def copied[K, V](entries: JavaMap[_, _])(
      copy: collection.Map[K, V] => collection.Map[K, V]): collection.Map[K, V] = {
    val view = entries.asInstanceOf[JavaMap[K, V]].asScala
    if (view.keysIterator.exists(_.isInstanceOf[Array[_]])) view else copy(view)
  }
}
