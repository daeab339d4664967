package org.apache.spark.api.java;

import org.apache.spark.SparkContext;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.SparkStatusTracker;
import org.jspecify.annotations.Nullable;

/** Reports on running and recent jobs. A job or stage that is not known gives null. */
public class JavaSparkStatusTracker {
  private final SparkStatusTracker tracker;

  public JavaSparkStatusTracker(SparkContext context) {
    tracker = context.statusTracker();
  }

  public int[] getJobIdsForGroup(@Nullable String group) {
    return tracker.getJobIdsForGroup(group);
  }

  public int[] getActiveJobIds() {
    return tracker.getActiveJobIds();
  }

  public int[] getActiveStageIds() {
    return tracker.getActiveStageIds();
  }

  public @Nullable SparkJobInfo getJobInfo(int job) {
    return tracker.getJobInfo(job).getOrElse(() -> null);
  }

  public @Nullable SparkStageInfo getStageInfo(int stage) {
    return tracker.getStageInfo(stage).getOrElse(() -> null);
  }

  public SparkExecutorInfo[] getExecutorInfos() {
    return tracker.getExecutorInfos();
  }
}
