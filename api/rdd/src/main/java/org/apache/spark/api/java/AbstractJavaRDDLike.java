package org.apache.spark.api.java;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;

/** The superclass of the Java API's RDDs. */
public abstract class AbstractJavaRDDLike<T, This extends JavaRDDLike<T, This>>
    implements JavaRDDLike<T, This> {
  private static final long serialVersionUID = 1;

  public AbstractJavaRDDLike() {}

  /** An RDD of this kind. */
  final This like(PlanNode dataset) {
    return wrapRDD(context().rddOf(dataset, rdd().elementClass()));
  }

  final PlanNode perRecord(Operator.Step step, Unary<?, ?> function) {
    ApiCall call = rdd().apiCall();
    return call.perRecord(rdd().planNode(), step, call.checked(function));
  }

  /** This RDD's partitioner, or else one that keeps its number of partitions. */
  final Partitioner ownPartitioner() {
    return partitioner().orElse(new HashPartitioner(getNumPartitions()));
  }
}
