package org.apache.spark.util

import scala.util.Random

import org.junit.jupiter.api.Assertions._
import org.junit.jupiter.api.Test

import org.apache.spark.util.collection.{OpenHashMap, OpenHashSet, SortDataFormat, Sorter}
import org.apache.spark.util.random.{BernoulliCellSampler, SamplingUtils}

/** What Apache's GraphX and MLlib count on in the classes that they call. */
class LibrarySupportTest {
  private val numbers = new Random(1)

  @Test def aGrowingSetTellsWhereEachKeyMoves(): Unit = {
    val set = new OpenHashSet[Long](1)
    var values = new Array[Long](set.capacity)
    for (key <- (0L until 2000L).map(_ % 1500 << 32)) {
      val position = set.addWithoutResize(key)
      if (position < 0) values(position & OpenHashSet.POSITION_MASK) = key + 1
      val old = values
      set.rehashIfNeeded(
        key,
        size => values = new Array(size),
        (from, to) => values(to) = old(from))
    }
    assertEquals(1500, set.size)
    assertEquals(1500, set.iterator.count(key => values(set.getPos(key)) == key + 1))
    assertEquals(-1, set.getPos(7L))
  }

  @Test def aSortIsStableAndKeepsToItsRange(): Unit = {
    type Pairs = Array[(Int, Int)]
    val byFirst = new SortDataFormat[Int, Pairs] {
      def getKey(data: Pairs, position: Int): Int = data(position)._1
      def swap(data: Pairs, first: Int, second: Int): Unit = fail("A merge sort does not swap.")
      def copyElement(source: Pairs, from: Int, target: Pairs, to: Int): Unit =
        target(to) = source(from)
      def copyRange(source: Pairs, from: Int, target: Pairs, to: Int, length: Int): Unit =
        System.arraycopy(source, from, target, to, length)
      def allocate(length: Int): Pairs = new Array(length)
    }
    for (size <- 2 to 70) {
      val pairs = Array.tabulate(size)((numbers.nextInt(9), _))
      val expected = pairs.head +: pairs.slice(1, size - 1).sortBy(_._1) :+ pairs.last
      new Sorter(byFirst).sort(pairs, 1, size - 1, Ordering.Int)
      assertEquals(expected.toSeq, pairs.toSeq)
    }
  }

  @Test def aBoundedQueueKeepsTheGreatest(): Unit = {
    val queue = new BoundedPriorityQueue[Int](3) ++= numbers.shuffle(List.range(0, 50))
    assertEquals(Set(47, 48, 49), queue.toSet)
  }

  @Test def aMapCountsItsKeys(): Unit = {
    val counts = new OpenHashMap[Double, Long]
    Seq(1.0, Double.NaN, 1.0, Double.NaN).foreach(counts.changeValue(_, 1L, _ + 1))
    assertEquals("1.0=2 NaN=2", counts.map { case (key, count) => s"$key=$count" }.mkString(" "))
    assertEquals(0L, counts(2.0))
  }

  @Test def orderedInputsMergeInOrder(): Unit = {
    val merged = collection.Utils.mergeOrdered(Seq(Seq(2, 5), Nil, Seq(1, 2, 9)))
    assertEquals(Seq(1, 2, 2, 5, 9), merged.toSeq)
  }

  @Test def aSampleAndItsComplementShareTheRecordsOut(): Unit = {
    val sampler = new BernoulliCellSampler[Int](0.25, 0.5)
    val halves = Seq(sampler, sampler.cloneComplement()).map { each =>
      each.setSeed(3)
      each.sample(Iterator.range(0, 4000)).toSeq
    }
    assertEquals(0 until 4000, halves.flatten.sorted)
    assertEquals(1000.0, halves.head.size.toDouble, 100)
  }

  @Test def aReservoirSamplesTheWholeInput(): Unit = {
    val (sample, count) = SamplingUtils.reservoirSampleAndCount(Iterator.range(0, 9000), 900, 1)
    assertEquals((900, 9000L), (sample.distinct.length, count))
    assertEquals(450.0, sample.count(_ < 4500).toDouble, 60)
    assertEquals(Seq(7), SamplingUtils.reservoirSampleAndCount(Iterator(7), 5, 1)._1.toSeq)
  }
}
