package org.apache.spark.rdd

import scala.reflect.ClassTag

import bulti.core.key.ScalaOrderings
import bulti.operators.Sorts
import org.apache.spark.Partitioner

/** The operations of an RDD of pairs whose keys have an ordering. */
@SerialVersionUID(1L)
class OrderedRDDFunctions[K: Ordering: ClassTag, V: ClassTag, P <: Product2[K, V]: ClassTag](
    self: RDD[P])
    extends Serializable {

  /** Runs a job at once, which samples the keys to find the partitions' ranges. */
  def sortByKey(
      ascending: Boolean = true,
      numPartitions: Int = self.getNumPartitions): RDD[(K, V)] =
    self.context.rddOf[(K, V)](Sorts.byKey(self.apiCall, tuples, numPartitions, order, ascending))

  def repartitionAndSortWithinPartitions(partitioner: Partitioner): RDD[(K, V)] =
    self.context.rddOf[(K, V)](
      Sorts.withinPartitions(self.apiCall, tuples, partitioner, order, true))

  /** Includes both bounds. After `sortByKey`, it reads only the partitions in the range. */
  def filterByRange(lower: K, upper: K): RDD[P] =
    if (ShuffledRDD.holdsTuples(self)) {
      self.context.rddOf[P](Sorts.between(self.apiCall, self.planNode, order, lower, upper))
    } else {
      val keys = Ordering[K]
      self.filter(pair => keys.gteq(pair._1, lower) && keys.lteq(pair._1, upper))
    }

  private def order = ScalaOrderings.comparator(Ordering[K])

  private def tuples = ShuffledRDD.tuplesOf(self)
}
