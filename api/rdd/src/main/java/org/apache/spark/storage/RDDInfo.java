package org.apache.spark.storage;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Storage;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.status.CacheStatus;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.math.Ordered;

/** An RDD, and how much of it was cached, at one moment. Sizes are in bytes, with replicas. */
public class RDDInfo implements Ordered<RDDInfo> {
  private final PlanNodeInfo node;
  private final int partitions;
  private final CacheStatus.Holding held;

  /** For Bulti's own classes. */
  public RDDInfo(RDD<?> rdd, @Nullable CacheStatus cached) {
    PlanNode plan = rdd.planNode();
    String name = Objects.requireNonNullElse(rdd.name(), rdd.toString());
    List<Integer> parents = plan.parents().stream().map(PlanNode::id).toList();
    node =
        new PlanNodeInfo(rdd.id(), plan.site(), name, plan.storage(), plan.partitions(), parents);
    partitions = cached == null ? 0 : (int) cached.partitions();
    held = cached == null ? CacheStatus.Holding.NONE : cached.inAll();
  }

  /** For Bulti's own classes: as a listener hears of it, without what is cached. */
  public RDDInfo(PlanNodeInfo node) {
    this.node = node;
    partitions = 0;
    held = CacheStatus.Holding.NONE;
  }

  public int id() {
    return node.id();
  }

  public String name() {
    return Objects.requireNonNullElse(node.name(), node.site().operation());
  }

  public String callSite() {
    return node.site().toString();
  }

  public Seq<Object> parentIds() {
    return CollectionConverters.asScala(List.<Object>copyOf(node.parents())).toList();
  }

  public StorageLevel storageLevel() {
    Storage level = node.storage();
    return StorageLevel.apply(
        level.disk(), level.memory(), level.offHeap(), level.deserialized(), level.replicas());
  }

  public int numPartitions() {
    return node.partitions();
  }

  public int numCachedPartitions() {
    return partitions;
  }

  public long memSize() {
    return held.memoryBytes();
  }

  public long diskSize() {
    return held.diskBytes();
  }

  public boolean isCached() {
    return partitions > 0;
  }

  @Override
  public int compare(RDDInfo other) {
    return Integer.compare(id(), other.id());
  }

  @Override
  public String toString() {
    return "RDD \"%s\" (%d) %s; %d of %d partitions cached, %d bytes in memory and %d on disk"
        .formatted(
            name(), id(), storageLevel(), partitions, numPartitions(), memSize(), diskSize());
  }
}
