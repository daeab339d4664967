package org.apache.spark.rdd;

import bulti.api.ApiResults;
import bulti.api.RunningContext;
import bulti.api.ScalaValues;
import bulti.api.SparkApiAdapter;
import bulti.core.plan.CallSite;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Storage;
import bulti.driver.Engine;
import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.operators.Lineage;
import bulti.operators.Parallelized;
import bulti.operators.Partitionings;
import bulti.operators.Persistence;
import bulti.operators.Saves;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkUnsupportedOperationException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** A dataset of the plan, with its context. It has the methods that Java programs can call. */
public class RDD<T> implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient @Nullable SparkContext context;
  private final transient @Nullable PlanNode dataset;
  private final int id;
  private final CallSite site;
  private final Class<?> elementClass;

  /** For Bulti's own classes. */
  public RDD(SparkContext context, PlanNode dataset) {
    this(context, dataset, Object.class);
  }

  private RDD(SparkContext context, PlanNode dataset, Class<?> elementClass) {
    this.context = context;
    this.dataset = dataset;
    this.id = dataset.id();
    this.site = dataset.site();
    this.elementClass = elementClass;
  }

  /** For Bulti's own classes. */
  public PlanNode dataset() {
    return onDriver(dataset);
  }

  /** For Bulti's own classes: the API call that this thread is in. */
  public ApiCall call() {
    return running().call();
  }

  /** For Bulti's own classes: an RDD in this context. */
  public <U> RDD<U> derive(PlanNode derived) {
    return new RDD<>(context(), derived);
  }

  /** For Bulti's own classes: the dataset of an RDD that is to be combined with this one. */
  public PlanNode peer(RDD<?> other) {
    if (other.context() != context()) {
      throw RunningContext.refuse(
          this
              + " and "
              + other
              + " belong to different SparkContexts, so they cannot be combined.");
    }
    return other.dataset();
  }

  /** For Bulti's own classes. See {@link Partitioner#defaultPartitioner}. */
  public Partitioner defaultPartitioner(List<? extends RDD<?>> others) {
    List<PlanNode> datasets = new ArrayList<>(List.of(dataset()));
    for (RDD<?> other : others) {
      datasets.add(peer(other));
    }
    return (Partitioner) Partitionings.choose(engine(), SparkApiAdapter.INSTANCE, datasets);
  }

  public SparkContext context() {
    return onDriver(context);
  }

  public SparkContext sparkContext() {
    return context();
  }

  public int id() {
    return id;
  }

  public @Nullable String name() {
    return dataset == null ? null : dataset.name();
  }

  public RDD<T> setName(@Nullable String name) {
    dataset().setName(name);
    return this;
  }

  public int getNumPartitions() {
    return dataset().partitions();
  }

  public Partition[] partitions() {
    return IntStream.range(0, getNumPartitions()).mapToObj(Numbered::new).toArray(Partition[]::new);
  }

  public Option<Partitioner> partitioner() {
    return Option.apply((Partitioner) dataset().partitioning());
  }

  public Seq<String> preferredLocations(Partition partition) {
    return ScalaValues.sequence(
        engine().cacheManager().preferredHosts(dataset(), partition.index()));
  }

  public ClassTag<T> elementClassTag() {
    return ScalaValues.tag(elementClass);
  }

  /** The same RDD, whose {@link #collect} and {@link #take} return arrays of this class. */
  public RDD<T> retag(Class<?> type) {
    return new RDD<>(context(), dataset(), type);
  }

  public RDD<T> retag(ClassTag<T> tag) {
    return retag(tag.runtimeClass());
  }

  public JavaRDD<T> toJavaRDD() {
    return new JavaRDD<>(this, null);
  }

  public RDD<T> cache() {
    return persist();
  }

  public RDD<T> persist() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  /**
   * An RDD that has a level keeps it. Asking for another is an error, but for a local checkpoint.
   */
  public RDD<T> persist(StorageLevel level) {
    Storage storage =
        new Storage(
            level.useDisk(),
            level.useMemory(),
            level.useOffHeap(),
            level.deserialized(),
            level.replication());
    if (!Persistence.persist(engine(), dataset(), storage)) {
      throw new SparkUnsupportedOperationException(
          "Cannot change storage level of an RDD after it was already assigned a level. "
              + this
              + " has "
              + getStorageLevel()
              + ": call unpersist first.");
    }
    return this;
  }

  public RDD<T> unpersist(boolean blocking) {
    engine().cacheManager().unpersist(dataset(), blocking);
    return this;
  }

  public StorageLevel getStorageLevel() {
    Storage kept = dataset().storage();
    return StorageLevel.apply(
        kept.disk(), kept.memory(), kept.offHeap(), kept.deserialized(), kept.replicas());
  }

  /**
   * The next job that needs this RDD first saves it to the checkpoint folder, and then reads that.
   */
  public void checkpoint() {
    running().persistence().checkpoint(call(), dataset());
  }

  /** As {@link #checkpoint}, into the executors' caches. It does not survive their loss. */
  public RDD<T> localCheckpoint() {
    engine().checkpoints().mark(dataset(), null);
    return this;
  }

  public boolean isCheckpointed() {
    return engine().checkpoints().isCheckpointed(dataset());
  }

  public Option<String> getCheckpointFile() {
    return Option.apply(Persistence.checkpointFolder(engine().checkpoints(), dataset()));
  }

  public long count() {
    return Actions.count(call(), dataset());
  }

  public boolean isEmpty() {
    return Actions.isEmpty(call(), dataset());
  }

  public T first() {
    return ApiResults.typed(Actions.first(call(), dataset()));
  }

  /** An array of the elements. */
  public Object collect() {
    return array(Actions.collect(call(), dataset()));
  }

  /** An array of the first elements. */
  public Object take(int count) {
    return array(Actions.take(call(), dataset(), count));
  }

  public void saveAsTextFile(String path) {
    Saves.text(call(), dataset(), path, null);
  }

  public void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    Saves.text(call(), dataset(), path, codec);
  }

  public void saveAsObjectFile(String path) {
    Saves.objectFile(call(), dataset(), path);
  }

  /** A line for this RDD and each that it is made from, with its call site and storage level. */
  public String toDebugString() {
    return Lineage.describe(dataset(), each -> derive(each).describe());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RDD<?> that && id == that.id && context == that.context;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return (name() == null ? "" : name() + " ") + kind() + "[" + id + "] at " + site;
  }

  private String describe() {
    StorageLevel level = getStorageLevel();
    return this + " [" + (level.isValid() ? level.description() : "") + "]";
  }

  /** Spark's name for this sort of RDD, which programs look for in a lineage. */
  private String kind() {
    if (dataset == null) {
      return "RDD";
    } else if (isCheckpointed()) {
      return getCheckpointFile().isDefined() ? "ReliableCheckpointRDD" : "LocalCheckpointRDD";
    } else if (dataset.operator() instanceof Operator.Read read) {
      return read.source() instanceof Parallelized ? "ParallelCollectionRDD" : "HadoopRDD";
    } else if (dataset.operator() instanceof Operator.ByKey byKey) {
      if (byKey.shuffled().size() > 1) {
        return "CoGroupedRDD";
      } else if (byKey.shuffled().get(0)) {
        return "ShuffledRDD";
      }
    }
    return switch (site.operation()) {
      case "union" -> "UnionRDD";
      case "coalesce" -> "CoalescedRDD";
      case "cartesian" -> "CartesianRDD";
      case "pipe" -> "PipedRDD";
      default -> "MapPartitionsRDD";
    };
  }

  private Object array(List<?> elements) {
    Object array = Array.newInstance(elementClass, elements.size());
    for (int index = 0; index < elements.size(); index++) {
      Array.set(array, index, elements.get(index));
    }
    return array;
  }

  private RunningContext running() {
    return context().running();
  }

  private Engine engine() {
    return running().engine();
  }

  private <V> V onDriver(@Nullable V value) {
    if (value == null) {
      throw RunningContext.refuse(
          "This RDD lacks a SparkContext: the one from "
              + site
              + " was used inside a task. RDD transformations and actions can only be invoked by the"
              + " driver. Join the two RDDs, or collect this one and broadcast the result.");
    }
    return value;
  }

  private record Numbered(int index) implements Partition {}
}
