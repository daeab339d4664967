package bulti.operators;

import bulti.core.plan.PlanNode;
import bulti.io.FormatJobs;
import bulti.io.Sinks;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Writes datasets to files, or through Hadoop's output formats. A null codec is the default. */
public final class Saves {
  private Saves() {}

  public static void text(ApiCall call, PlanNode records, String folder, @Nullable Class<?> codec) {
    call.save(records, Sinks.text(call.hadoop(), folder, codec));
  }

  public static void objectFile(ApiCall call, PlanNode records, String folder) {
    call.save(records, Sinks.objectFile(call.hadoop(), folder));
  }

  public static void sequenceFile(
      ApiCall call, PlanNode pairs, String folder, @Nullable Class<?> codec) {
    call.save(pairs, Sinks.sequenceFile(call.hadoop(), folder, codec));
  }

  public static void oldApiFile(
      ApiCall call,
      PlanNode pairs,
      Configuration job,
      String folder,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format,
      @Nullable Class<?> codec) {
    oldApi(call, pairs, FormatJobs.writingOld(job, folder, keyClass, valueClass, format, codec));
  }

  public static void oldApi(ApiCall call, PlanNode pairs, Configuration job) {
    call.save(pairs, Sinks.oldApi(call.hadoop(), job));
  }

  public static void newApiFile(
      ApiCall call,
      PlanNode pairs,
      Configuration job,
      String folder,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format) {
    newApi(call, pairs, FormatJobs.writingNew(job, folder, keyClass, valueClass, format));
  }

  public static void newApi(ApiCall call, PlanNode pairs, Configuration job) {
    call.save(pairs, Sinks.newApi(call.hadoop(), job));
  }
}
