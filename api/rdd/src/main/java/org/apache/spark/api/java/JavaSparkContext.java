package org.apache.spark.api.java;

import bulti.api.RunningContext;
import bulti.api.ScalaValues;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.settings.CoreSettings;
import bulti.io.HadoopSetup;
import bulti.io.Sources;
import bulti.operators.Parallelized;
import bulti.operators.Unions;
import java.io.Closeable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.ReadOnlySparkConf;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** Where a Java program makes RDDs and shared variables. A JVM has one running at a time. */
public class JavaSparkContext implements Closeable {
  private final SparkContext context;

  /** Takes its settings from the system properties, which is where spark-submit puts them. */
  public JavaSparkContext() {
    this(new SparkContext());
  }

  public JavaSparkContext(SparkConf conf) {
    this(new SparkContext(conf));
  }

  public JavaSparkContext(SparkContext context) {
    this.context = context;
  }

  public JavaSparkContext(String master, String appName) {
    this(new SparkContext(master, appName));
  }

  public JavaSparkContext(String master, String appName, SparkConf conf) {
    this(conf.setMaster(master).setAppName(appName));
  }

  public JavaSparkContext(String master, String appName, @Nullable String sparkHome, String jar) {
    this(master, appName, sparkHome, new String[] {jar});
  }

  public JavaSparkContext(
      String master, String appName, @Nullable String sparkHome, String[] jars) {
    this(master, appName, sparkHome, jars, Map.of());
  }

  @SuppressWarnings("NullAway") // Scala cannot say that it takes null.
  public JavaSparkContext(
      String master,
      String appName,
      @Nullable String sparkHome,
      String[] jars,
      Map<String, String> environment) {
    this(new SparkContext(master, appName, sparkHome, Arrays.asList(jars), environment));
  }

  public static JavaSparkContext fromSparkContext(SparkContext context) {
    return new JavaSparkContext(context);
  }

  public static SparkContext toSparkContext(JavaSparkContext context) {
    return context.context;
  }

  /** The jar that a class was loaded from; nothing if it came from elsewhere. */
  public static String[] jarOfClass(Class<?> type) {
    java.net.URL location = type.getResource("/" + type.getName().replace('.', '/') + ".class");
    String text = String.valueOf(location);
    String scheme = "jar:file:";
    return text.startsWith(scheme)
        ? new String[] {text.substring(scheme.length(), text.indexOf('!'))}
        : new String[0];
  }

  public static String[] jarOfObject(Object object) {
    return jarOfClass(object.getClass());
  }

  public SparkContext sc() {
    return context;
  }

  public SparkConf getConf() {
    return context.getConf();
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return context.getReadOnlyConf();
  }

  public @Nullable SparkEnv env() {
    return context.env();
  }

  public String master() {
    return context.master();
  }

  public String appName() {
    return context.appName();
  }

  public String version() {
    return context.version();
  }

  public String sparkUser() {
    return context.sparkUser();
  }

  public Long startTime() {
    return context.startTime();
  }

  public Boolean isLocal() {
    return context.isLocal();
  }

  public Integer defaultParallelism() {
    return context.defaultParallelism();
  }

  public Integer defaultMinPartitions() {
    return context.defaultMinPartitions();
  }

  public Configuration hadoopConfiguration() {
    return context.hadoopConfiguration();
  }

  public List<String> jars() {
    return running().engine().settings().get(CoreSettings.JARS);
  }

  public Optional<String> getSparkHome() {
    SparkConf conf = getConf();
    return Optional.ofNullable(
        conf.contains("spark.home") ? conf.get("spark.home") : System.getenv("SPARK_HOME"));
  }

  public JavaSparkStatusTracker statusTracker() {
    return new JavaSparkStatusTracker(context);
  }

  /** The RDDs that are marked to persist, by id. */
  public Map<Integer, JavaRDD<?>> getPersistentRDDs() {
    Map<Integer, JavaRDD<?>> persisted = new TreeMap<>();
    for (PlanNode dataset : running().engine().cacheManager().persisted()) {
      persisted.put(dataset.id(), context.existingRDD(dataset).toJavaRDD());
    }
    return persisted;
  }

  // RDDs from the driver's data

  public <T> JavaRDD<T> emptyRDD() {
    return context.<T>rddOf(Parallelized.empty(running().call()), Object.class).toJavaRDD();
  }

  public <T> JavaRDD<T> parallelize(List<T> elements) {
    return parallelize(elements, defaultParallelism());
  }

  /** Copies the list: later changes to it do not reach the RDD. */
  public <T> JavaRDD<T> parallelize(List<T> elements, int partitions) {
    return context.<T>rddOf(sliced(elements, partitions), Object.class).toJavaRDD();
  }

  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs) {
    return parallelizePairs(pairs, defaultParallelism());
  }

  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs, int partitions) {
    return JavaPairRDD.of(context, sliced(pairs, partitions));
  }

  public JavaDoubleRDD parallelizeDoubles(List<Double> numbers) {
    return parallelizeDoubles(numbers, defaultParallelism());
  }

  public JavaDoubleRDD parallelizeDoubles(List<Double> numbers, int partitions) {
    return new JavaDoubleRDD(context.rddOf(sliced(numbers, partitions), double.class));
  }

  // RDDs from files. A path may be a file, a folder, a glob, or several with commas between.

  public JavaRDD<String> textFile(String path) {
    return textFile(path, defaultMinPartitions());
  }

  public JavaRDD<String> textFile(String path, int minPartitions) {
    return context.textFile(path, minPartitions).toJavaRDD();
  }

  public JavaPairRDD<String, String> wholeTextFiles(String path) {
    return wholeTextFiles(path, defaultMinPartitions());
  }

  public JavaPairRDD<String, String> wholeTextFiles(String path, int minPartitions) {
    return JavaPairRDD.of(context.wholeTextFiles(path, minPartitions));
  }

  public JavaPairRDD<String, PortableDataStream> binaryFiles(String path) {
    return binaryFiles(path, defaultMinPartitions());
  }

  public JavaPairRDD<String, PortableDataStream> binaryFiles(String path, int minPartitions) {
    return JavaPairRDD.of(context.binaryFiles(path, minPartitions));
  }

  public JavaRDD<byte[]> binaryRecords(String path, int recordLength) {
    return context
        .<byte[]>read(Sources.binaryRecords(hadoop(), path, recordLength), path, byte[].class)
        .toJavaRDD();
  }

  public <T> JavaRDD<T> objectFile(String path) {
    return objectFile(path, defaultMinPartitions());
  }

  public <T> JavaRDD<T> objectFile(String path, int minPartitions) {
    return read(Sources.objectFile(hadoop(), path, minPartitions), path);
  }

  /** Reads the folder that {@code getCheckpointFile} names. */
  public <T> JavaRDD<T> checkpointFile(String path) {
    return read(Sources.checkpoint(hadoop(), path), path);
  }

  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass) {
    return sequenceFile(path, keyClass, valueClass, defaultMinPartitions());
  }

  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass, int minPartitions) {
    return oldApi(
        context.sequenceFile(path, keyClass, valueClass, minPartitions), keyClass, valueClass);
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String path, Class<F> format, Class<K> keyClass, Class<V> valueClass) {
    return hadoopFile(path, format, keyClass, valueClass, defaultMinPartitions());
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String path, Class<F> format, Class<K> keyClass, Class<V> valueClass, int minPartitions) {
    return oldApi(
        context.hadoopFile(path, format, keyClass, valueClass, minPartitions),
        keyClass,
        valueClass);
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf job, Class<F> format, Class<K> keyClass, Class<V> valueClass) {
    return hadoopRDD(job, format, keyClass, valueClass, defaultMinPartitions());
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf job, Class<F> format, Class<K> keyClass, Class<V> valueClass, int minPartitions) {
    return oldApi(
        context.hadoopRDD(job, format, keyClass, valueClass, minPartitions), keyClass, valueClass);
  }

  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopFile(
          String path, Class<F> format, Class<K> keyClass, Class<V> valueClass, Configuration job) {
    return newApi(
        context.newAPIHadoopFile(path, format, keyClass, valueClass, job), keyClass, valueClass);
  }

  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopRDD(
          Configuration job, Class<F> format, Class<K> keyClass, Class<V> valueClass) {
    return newApi(context.newAPIHadoopRDD(job, format, keyClass, valueClass), keyClass, valueClass);
  }

  // Unions

  @SuppressWarnings("unchecked") // The array is only read.
  public <T> JavaRDD<T> union(JavaRDD<T>... rdds) {
    return unite(Arrays.asList(rdds));
  }

  @SuppressWarnings("unchecked") // The array is only read.
  public <K, V> JavaPairRDD<K, V> union(JavaPairRDD<K, V>... rdds) {
    return unite(Arrays.asList(rdds));
  }

  public JavaDoubleRDD union(JavaDoubleRDD... rdds) {
    return unite(Arrays.asList(rdds));
  }

  public <T> JavaRDD<T> union(Seq<JavaRDD<T>> rdds) {
    return unite(ScalaValues.list(rdds));
  }

  // Erased, the next two differ from the one above only in their result, which Java source cannot
  // declare. The build cuts the suffix off their names in the class file.

  public <K, V> JavaPairRDD<K, V> union$$bridgePairs(Seq<JavaPairRDD<K, V>> rdds) {
    return unite(ScalaValues.list(rdds));
  }

  public JavaDoubleRDD union$$bridgeDoubles(Seq<JavaDoubleRDD> rdds) {
    return unite(ScalaValues.list(rdds));
  }

  // Shared variables and files

  @SuppressWarnings("NullAway") // Scala cannot say that it takes null.
  public <T> Broadcast<T> broadcast(T value) {
    return context.broadcast(value, null);
  }

  public void addFile(String path) {
    context.addFile(path);
  }

  public void addFile(String path, boolean recursive) {
    context.addFile(path, recursive);
  }

  public void addJar(String path) {
    context.addJar(path);
  }

  public void setCheckpointDir(String folder) {
    context.setCheckpointDir(folder);
  }

  public void setLogLevel(String level) {
    context.setLogLevel(level);
  }

  @SuppressWarnings("NullAway") // Scala cannot say that it takes null.
  public void setLocalProperty(String key, @Nullable String value) {
    context.setLocalProperty(key, value);
  }

  public void setCallSite(String site) {
    context.setCallSite(site);
  }

  public void clearCallSite() {
    context.clearCallSite();
  }

  @SuppressWarnings("NullAway") // Scala cannot say that it takes null.
  public void setJobDescription(@Nullable String description) {
    context.setJobDescription(description);
  }

  public void setJobGroup(String group, String description, boolean interruptOnCancel) {
    context.setJobGroup(group, description, interruptOnCancel);
  }

  public void setJobGroup(String group, String description) {
    setJobGroup(group, description, false);
  }

  public void clearJobGroup() {
    context.clearJobGroup();
  }

  public void setInterruptOnCancel(boolean interrupt) {
    context.setInterruptOnCancel(interrupt);
  }

  public void addJobTag(String tag) {
    context.addJobTag(tag);
  }

  public void removeJobTag(String tag) {
    context.removeJobTag(tag);
  }

  public void clearJobTags() {
    context.clearJobTags();
  }

  public void cancelJobGroup(String group) {
    context.cancelJobGroup(group);
  }

  public void cancelJobGroup(String group, String reason) {
    context.cancelJobGroup(group, reason);
  }

  public void cancelJobsWithTag(String tag) {
    context.cancelJobsWithTag(tag);
  }

  public void cancelJobsWithTag(String tag, String reason) {
    context.cancelJobsWithTag(tag, reason);
  }

  public void cancelAllJobs() {
    context.cancelAllJobs();
  }

  public void stop() {
    context.stop();
  }

  public void stop(int exitCode) {
    context.stop(exitCode);
  }

  public Optional<String> getCheckpointDir() {
    return Optional.ofNullable(running().persistence().checkpointRoot());
  }

  public @Nullable String getLocalProperty(String key) {
    return context.getLocalProperty(key);
  }

  public Set<String> getJobTags() {
    return running().properties().tags();
  }

  @Override
  public void close() {
    stop();
  }

  private RunningContext running() {
    return context.running();
  }

  private HadoopSetup hadoop() {
    return running().hadoop();
  }

  private <T> JavaRDD<T> read(Source source, String name) {
    return context.<T>read(source, name, Object.class).toJavaRDD();
  }

  private PlanNode sliced(List<?> elements, int partitions) {
    return Parallelized.of(running().liveCall(), elements, partitions);
  }

  private static <K, V> JavaPairRDD<K, V> oldApi(
      RDD<Tuple2<K, V>> pairs, Class<K> keyClass, Class<V> valueClass) {
    return new JavaHadoopRDD<>(
        (HadoopRDD<K, V>) pairs, ScalaValues.tag(keyClass), ScalaValues.tag(valueClass));
  }

  private static <K, V> JavaPairRDD<K, V> newApi(
      RDD<Tuple2<K, V>> pairs, Class<K> keyClass, Class<V> valueClass) {
    return new JavaNewHadoopRDD<>(
        (NewHadoopRDD<K, V>) pairs, ScalaValues.tag(keyClass), ScalaValues.tag(valueClass));
  }

  private <T, R extends AbstractJavaRDDLike<T, R>> R unite(List<R> rdds) {
    if (rdds.isEmpty()) {
      throw new IllegalArgumentException("Union called on no RDDs. Use emptyRDD for an empty one.");
    }
    R first = rdds.get(0);
    List<PlanNode> datasets = rdds.stream().map(each -> first.rdd().peerNode(each.rdd())).toList();
    return first.like(Unions.of(running().call(), datasets));
  }
}
