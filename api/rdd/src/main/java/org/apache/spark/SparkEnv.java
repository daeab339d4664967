package org.apache.spark;

import bulti.api.RunningContext;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.ExecutorScope;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** What code can learn about the process that it runs in, be that the driver or an executor. */
public class SparkEnv {
  private final String executorId;
  private final Settings settings;

  private SparkEnv(String executorId, Settings settings) {
    this.executorId = executorId;
    this.settings = settings;
  }

  /** Null where no application is running. */
  public static @Nullable SparkEnv get() {
    RunningContext context = RunningContext.activeOrStopping();
    if (context != null) {
      return new SparkEnv("driver", context.engine().settings());
    }
    ExecutorScope executor = TaskContextImpl.executorIfAny();
    return executor == null ? null : new SparkEnv(executor.id(), executor.settings());
  }

  /** It is {@code driver} on the driver, and so in a local mode's tasks too. */
  public String executorId() {
    return executorId;
  }

  /** The one that {@code spark.serializer} names. */
  public Serializer serializer() {
    SparkConf conf = conf();
    return conf.get("spark.serializer", "").endsWith("KryoSerializer")
        ? new KryoSerializer(conf)
        : new JavaSerializer(conf);
  }

  public Serializer closureSerializer() {
    return new JavaSerializer(conf());
  }

  /** A copy of the application's settings. */
  public SparkConf conf() {
    return new SparkConf(settings).set(CoreSettings.EXECUTOR_ID.key(), executorId);
  }
}
