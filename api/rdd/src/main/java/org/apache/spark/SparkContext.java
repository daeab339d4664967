package org.apache.spark;

import bulti.api.LocalProperties;
import bulti.api.RunningContext;
import bulti.api.ScalaValues;
import bulti.api.SharedBroadcast;
import bulti.core.function.Rethrow;
import bulti.core.log.Log;
import bulti.core.plan.Source;
import bulti.core.settings.CoreSettings;
import bulti.driver.Engine;
import bulti.driver.event.JobProperties;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.ExecutorStatus;
import bulti.io.Sources;
import bulti.operators.Parallelized;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** A running application. Java programs mostly reach it through {@code JavaSparkContext.sc()}. */
public class SparkContext {
  private static final String SPARK_VERSION = "4.2.1";
  private static final List<String> LOG_LEVELS =
      List.of("ALL", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "OFF");

  private static volatile @Nullable SparkContext latest;

  private final RunningContext running;
  private final Engine engine;

  public SparkContext() {
    this(new SparkConf());
  }

  public SparkContext(SparkConf conf) {
    running = RunningContext.start(conf.settings());
    engine = running.engine();
    latest = this;
  }

  public SparkContext(String master, String appName) {
    this(master, appName, new SparkConf());
  }

  public SparkContext(String master, String appName, SparkConf conf) {
    this(conf.clone().setMaster(master).setAppName(appName));
  }

  public SparkContext(String master, String appName, @Nullable String sparkHome) {
    this(master, appName, sparkHome, List.of(), Map.of());
  }

  public SparkContext(String master, String appName, @Nullable String sparkHome, Seq<String> jars) {
    this(master, appName, sparkHome, ScalaValues.list(jars), Map.of());
  }

  public SparkContext(
      String master,
      String appName,
      @Nullable String sparkHome,
      Seq<String> jars,
      scala.collection.Map<String, String> environment) {
    this(master, appName, sparkHome, ScalaValues.list(jars), ScalaValues.map(environment));
  }

  /** For Bulti's own classes. */
  public SparkContext(
      String master,
      String appName,
      @Nullable String sparkHome,
      List<String> jars,
      Map<String, String> environment) {
    this(master, appName, configure(sparkHome, jars, environment));
  }

  public static SparkContext getOrCreate() {
    return getOrCreate(new SparkConf());
  }

  /** The running context, or else a new one with these settings. */
  public static synchronized SparkContext getOrCreate(SparkConf conf) {
    SparkContext context = latest;
    if (context == null || context.isStopped() || TaskContext.get() != null) {
      return new SparkContext(conf);
    }
    return context;
  }

  public static Option<SparkContext> getActive() {
    SparkContext context = latest;
    return Option.apply(context == null || context.isStopped() ? null : context);
  }

  /** For Bulti's own classes. */
  public RunningContext running() {
    return running;
  }

  /** A copy of the settings that the application runs with. */
  public SparkConf getConf() {
    return new SparkConf(engine.settings());
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return getConf();
  }

  public @Nullable SparkEnv env() {
    return SparkEnv.get();
  }

  public Seq<String> jars() {
    return ScalaValues.sequence(engine.settings().get(CoreSettings.JARS));
  }

  public Seq<String> files() {
    return ScalaValues.sequence(engine.settings().get(CoreSettings.FILES));
  }

  public SparkConf conf() {
    return getConf();
  }

  public String master() {
    return engine.settings().get(CoreSettings.MASTER);
  }

  public String deployMode() {
    return engine.settings().get(CoreSettings.DEPLOY_MODE);
  }

  public String appName() {
    return engine.settings().get(CoreSettings.APP_NAME);
  }

  public String applicationId() {
    return engine.application().id();
  }

  public Option<String> applicationAttemptId() {
    return Option.apply(engine.application().attempt());
  }

  public String sparkUser() {
    return engine.application().user();
  }

  public long startTime() {
    return engine.startTime();
  }

  /** The version of Spark whose API this is. */
  public String version() {
    return SPARK_VERSION;
  }

  public Option<String> uiWebUrl() {
    return Option.apply(engine.webAddress());
  }

  public boolean isLocal() {
    return engine.isLocal();
  }

  public int defaultParallelism() {
    return running.liveEngine().defaultParallelism();
  }

  public int defaultMinPartitions() {
    return Math.min(defaultParallelism(), 2);
  }

  public Configuration hadoopConfiguration() {
    return running.hadoop().configuration();
  }

  public SparkStatusTracker statusTracker() {
    return new SparkStatusTracker(engine);
  }

  /** The executors in processes of their own. */
  public Seq<String> getExecutorIds() {
    Stream<String> ids =
        engine.readStatus(ApplicationStatus::livingExecutors).stream().map(ExecutorStatus::id);
    return ScalaValues.sequence(isLocal() ? List.of() : ids.toList());
  }

  /** By host and port: each executor's memory budget, and how much of it no cached data takes. */
  public scala.collection.Map<String, Tuple2<Object, Object>> getExecutorMemoryStatus() {
    Map<String, Tuple2<Object, Object>> memory = new TreeMap<>();
    for (SparkExecutorInfo each : statusTracker().getExecutorInfos()) {
      long total = each.totalOnHeapStorageMemory();
      memory.put(each.host() + ":" + each.port(), new Tuple2<>(total, total - each.cacheSize()));
    }
    return ScalaValues.scalaMap(memory);
  }

  /** The RDDs that are marked to persist, by id. */
  public scala.collection.Map<Object, RDD<?>> getPersistentRDDs() {
    Map<Object, RDD<?>> persisted = new TreeMap<>();
    engine
        .cacheManager()
        .persisted()
        .forEach(each -> persisted.put(each.id(), new RDD<>(this, each)));
    return ScalaValues.scalaMap(persisted);
  }

  /** The RDDs that have a partition cached. */
  public RDDInfo[] getRDDStorageInfo() {
    return engine.cacheManager().persisted().stream()
        .map(
            each ->
                engine.readStatus(all -> new RDDInfo(new RDD<>(this, each), all.cache(each.id()))))
        .filter(RDDInfo::isCached)
        .toArray(RDDInfo[]::new);
  }

  /** Sets the level of the driver's root logger. */
  public void setLogLevel(String level) {
    String name = level.toUpperCase(Locale.ROOT);
    if (!LOG_LEVELS.contains(name)) {
      throw new IllegalArgumentException(
          "The log level " + level + " is none of " + LOG_LEVELS + ".");
    }
    Log.setRootLevel(name);
  }

  public RDD<String> textFile(String path, int minPartitions) {
    return read(Sources.text(running.hadoop(), path, minPartitions), path);
  }

  public RDD<Tuple2<String, String>> wholeTextFiles(String path, int minPartitions) {
    return read(Sources.wholeTextFiles(running.hadoop(), path, minPartitions), path);
  }

  public <T> RDD<T> parallelize(Seq<T> elements, int partitions, ClassTag<T> tag) {
    return this.<T>parallelize(ScalaValues.list(elements), partitions).retag(tag);
  }

  /** For Bulti's own classes. */
  public <T> RDD<T> parallelize(List<? extends T> elements, int partitions) {
    running.liveEngine();
    return new RDD<>(this, Parallelized.of(running.call(), elements, partitions));
  }

  /** For Bulti's own classes. */
  public <T> RDD<T> read(Source source, @Nullable String name) {
    running.liveEngine();
    return new RDD<T>(this, running.call().read(source)).setName(name);
  }

  public <T> Broadcast<T> broadcast(T value, @Nullable ClassTag<T> tag) {
    if (value instanceof RDD<?> || value instanceof JavaRDDLike<?, ?>) {
      throw new IllegalArgumentException(
          "Can not directly broadcast RDDs; instead, call collect() and broadcast the result.");
    }
    return SharedBroadcast.of(running.liveEngine().broadcastManager(), value);
  }

  public void register(AccumulatorV2<?, ?> accumulator) {
    accumulator.register(engine, null);
  }

  /** A named accumulator shows in the web UI. */
  public void register(AccumulatorV2<?, ?> accumulator, @Nullable String name) {
    accumulator.register(engine, name);
  }

  public LongAccumulator longAccumulator() {
    return longAccumulator(null);
  }

  public LongAccumulator longAccumulator(@Nullable String name) {
    return registered(new LongAccumulator(), name);
  }

  public DoubleAccumulator doubleAccumulator() {
    return doubleAccumulator(null);
  }

  public DoubleAccumulator doubleAccumulator(@Nullable String name) {
    return registered(new DoubleAccumulator(), name);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator() {
    return collectionAccumulator(null);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator(@Nullable String name) {
    return registered(new CollectionAccumulator<T>(), name);
  }

  public void addFile(String path) {
    addFile(path, false);
  }

  /**
   * Sends a file, or with {@code recursive} a folder, to every executor. See {@link SparkFiles}.
   */
  public void addFile(String path, boolean recursive) {
    share(() -> running.liveEngine().broadcastManager().addFile(path, recursive));
  }

  /** Unpacks an archive on every executor, under its name or the one after a {@code #}. */
  public void addArchive(String path) {
    share(() -> running.liveEngine().broadcastManager().addArchive(path));
  }

  public void addJar(String path) {
    share(() -> running.liveEngine().broadcastManager().addJar(path));
  }

  public Seq<String> listFiles() {
    return ScalaValues.sequence(engine.broadcastManager().files());
  }

  public Seq<String> listArchives() {
    return ScalaValues.sequence(engine.broadcastManager().archives());
  }

  public Seq<String> listJars() {
    return ScalaValues.sequence(engine.broadcastManager().jars());
  }

  public void setCheckpointDir(@Nullable String folder) {
    running.persistence().setCheckpointRoot(running.hadoop(), folder);
  }

  public Option<String> getCheckpointDir() {
    return Option.apply(running.persistence().checkpointRoot());
  }

  /** Sets a property of this thread's jobs, or removes it if the value is null. */
  public void setLocalProperty(String key, @Nullable String value) {
    running.properties().set(key, value);
  }

  public @Nullable String getLocalProperty(String key) {
    return running.properties().all().get(key);
  }

  public void setCallSite(String site) {
    setLocalProperty(LocalProperties.CALL_SITE, site);
  }

  public void clearCallSite() {
    setLocalProperty(LocalProperties.CALL_SITE, null);
  }

  public void setJobDescription(@Nullable String description) {
    setLocalProperty(JobProperties.DESCRIPTION, description);
  }

  public void setJobGroup(String group, @Nullable String description, boolean interruptOnCancel) {
    setLocalProperty(JobProperties.GROUP, group);
    setJobDescription(description);
    setInterruptOnCancel(interruptOnCancel);
  }

  public void clearJobGroup() {
    setLocalProperty(JobProperties.GROUP, null);
    setJobDescription(null);
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, null);
  }

  public void setInterruptOnCancel(boolean interrupt) {
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, Boolean.toString(interrupt));
  }

  public void addJobTag(String tag) {
    running.properties().setTag(tag, true);
  }

  public void removeJobTag(String tag) {
    running.properties().setTag(tag, false);
  }

  public void clearJobTags() {
    setLocalProperty(JobProperties.TAGS, null);
  }

  public void cancelJob(int job) {
    cancelJob(job, "");
  }

  public void cancelJob(int job, String reason) {
    running.liveEngine().cancellation().cancelJob(job, reason);
  }

  public void cancelStage(int stage) {
    cancelStage(stage, "");
  }

  public void cancelStage(int stage, String reason) {
    running.liveEngine().cancellation().cancelStage(stage, reason);
  }

  public void cancelJobGroup(String group) {
    cancelJobGroup(group, "part of cancelled job group " + group);
  }

  public void cancelJobGroup(String group, String reason) {
    running.liveEngine().cancellation().cancelGroup(group, false, reason);
  }

  public void cancelJobGroupAndFutureJobs(String group) {
    cancelJobGroupAndFutureJobs(group, "part of cancelled job group " + group);
  }

  public void cancelJobGroupAndFutureJobs(String group, String reason) {
    running.liveEngine().cancellation().cancelGroup(group, true, reason);
  }

  public void cancelJobsWithTag(String tag) {
    cancelJobsWithTag(tag, "part of cancelled job tags " + tag);
  }

  public void cancelJobsWithTag(String tag, String reason) {
    LocalProperties.requireTag(tag);
    running.liveEngine().cancellation().cancelTag(tag, reason);
  }

  public void cancelAllJobs() {
    running.liveEngine().cancellation().cancelAll();
  }

  /** Kills one attempt, which is then tried again. False if it is not running. */
  public boolean killTaskAttempt(long task, boolean interrupt, String reason) {
    return running.liveEngine().cancellation().killTask(task, interrupt, reason);
  }

  public boolean isStopped() {
    return engine.isStopped();
  }

  public void stop() {
    stop(0);
  }

  public void stop(int exitCode) {
    running.stop(exitCode);
  }

  private <A extends AccumulatorV2<?, ?>> A registered(A accumulator, @Nullable String name) {
    register(accumulator, name);
    return accumulator;
  }

  private static void share(Sharing sharing) {
    try {
      sharing.run();
    } catch (IllegalArgumentException e) {
      throw RunningContext.refuse(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  private static SparkConf configure(
      @Nullable String sparkHome, List<String> jars, Map<String, String> environment) {
    SparkConf conf = new SparkConf();
    if (sparkHome != null) {
      conf.setSparkHome(sparkHome);
    }
    if (!jars.isEmpty()) {
      conf.setJars(jars.toArray(new String[0]));
    }
    environment.forEach(conf::setExecutorEnv);
    return conf;
  }

  private interface Sharing {
    void run() throws IOException;
  }
}
