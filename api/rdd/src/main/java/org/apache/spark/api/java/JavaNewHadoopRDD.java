package org.apache.spark.api.java;

import bulti.api.ScalaValues;
import bulti.core.plan.Source;
import java.util.Iterator;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The records of an input format of Hadoop's new API. */
public class JavaNewHadoopRDD<K, V> extends JavaPairRDD<K, V> {
  private static final long serialVersionUID = 1;

  private final transient Source source;

  JavaNewHadoopRDD(RDD<Tuple2<K, V>> rdd, Source source, Class<K> keyClass, Class<V> valueClass) {
    super(rdd.retag(Tuple2.class), ScalaValues.tag(keyClass), ScalaValues.tag(valueClass));
    this.source = source;
  }

  /** As {@code mapPartitions}, also telling the function which split it reads. */
  public <R> JavaRDD<R> mapPartitionsWithInputSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> function,
      boolean preservesPartitioning) {
    return mapWithSplit(source, function);
  }
}
