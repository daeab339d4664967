package org.apache.spark.util.collection

import scala.jdk.CollectionConverters._
import scala.reflect.ClassTag

/** The JDK's hash map, under the names by which Apache's MLlib calls it. */
private[spark] class OpenHashMap[K: ClassTag, @specialized(Long, Int, Double) V: ClassTag](
    initialCapacity: Int)
    extends Iterable[(K, V)]
    with Serializable {
  protected val entries = new java.util.LinkedHashMap[K, Any](initialCapacity)

  def this() = this(64)

  /** Zero or null for a key that it lacks. */
  def apply(key: K): V = entries.get(key).asInstanceOf[V]

  def update(key: K, value: V): Unit = entries.put(key, value)

  /** Changes the key's value, or gives it a first one. Returns the value that it then has. */
  def changeValue(key: K, first: => V, change: V => V): V = {
    val value = if (entries.containsKey(key)) change(apply(key)) else first
    update(key, value)
    value
  }

  override def knownSize: Int = entries.size
  override def iterator: Iterator[(K, V)] = entries.asScala.iterator.asInstanceOf[Iterator[(K, V)]]
}
