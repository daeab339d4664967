package org.apache.spark.api.java;

import java.util.Iterator;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.HadoopRDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The records of an input format of Hadoop's old API. */
public class JavaHadoopRDD<K, V> extends JavaPairRDD<K, V> {
  private static final long serialVersionUID = 1;

  private final HadoopRDD<K, V> rdd;

  public JavaHadoopRDD(HadoopRDD<K, V> rdd, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    super(rdd, keyTag, valueTag);
    this.rdd = rdd;
  }

  /** As {@code mapPartitions}, also telling the function which split it reads. */
  public <R> JavaRDD<R> mapPartitionsWithInputSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> function,
      boolean preservesPartitioning) {
    return mapWithSplit(rdd.withInputSplits(), function);
  }

  /** Scala callers ask for the argument that they left out. */
  public boolean mapPartitionsWithInputSplit$default$2() {
    return false;
  }
}
