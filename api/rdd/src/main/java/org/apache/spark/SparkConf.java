package org.apache.spark;

import bulti.api.ScalaValues;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** An application's settings. A context copies them when it starts. */
public class SparkConf implements ReadOnlySparkConf, Cloneable, Serializable {
  private static final long serialVersionUID = 1;
  private static final String EXECUTOR_VARIABLE = "spark.executorEnv.";
  private static final String KRYO_CLASSES = "spark.kryo.classesToRegister";

  private final Map<String, String> values = new ConcurrentHashMap<>();

  /**
   * Starts from the {@code spark.*} system properties, which is where spark-submit puts its own.
   */
  public SparkConf() {
    this(true);
  }

  public SparkConf(boolean loadDefaults) {
    if (loadDefaults) {
      for (String key : System.getProperties().stringPropertyNames()) {
        String value = System.getProperty(key);
        if (key.startsWith("spark.") && value != null) {
          values.put(key, value);
        }
      }
    }
  }

  SparkConf(Settings settings) {
    values.putAll(settings.values());
  }

  static SparkConf of(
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

  public SparkConf set(String key, String value) {
    Objects.requireNonNull(key, "null key");
    values.put(key, Objects.requireNonNull(value, "null value for " + key));
    return this;
  }

  public SparkConf set(String key, String value, boolean silent) {
    return set(key, value);
  }

  public SparkConf setIfMissing(String key, String value) {
    return contains(key) ? this : set(key, value);
  }

  public SparkConf setAll(scala.collection.Iterable<Tuple2<String, String>> settings) {
    ScalaValues.list(settings).forEach(setting -> set(setting._1(), setting._2()));
    return this;
  }

  public SparkConf remove(String key) {
    values.remove(key);
    return this;
  }

  public SparkConf setMaster(String master) {
    return set(CoreSettings.MASTER.key(), master);
  }

  public SparkConf setAppName(String name) {
    return set(CoreSettings.APP_NAME.key(), name);
  }

  public SparkConf setSparkHome(String home) {
    return set("spark.home", home);
  }

  public SparkConf setJars(String[] jars) {
    Stream<String> given = Arrays.stream(jars).filter(Objects::nonNull);
    return set(CoreSettings.JARS.key(), given.collect(Collectors.joining(",")));
  }

  public SparkConf setJars(Seq<String> jars) {
    return setJars(ScalaValues.list(jars).toArray(new String[0]));
  }

  public SparkConf setExecutorEnv(String variable, String value) {
    return set(EXECUTOR_VARIABLE + variable, value);
  }

  public SparkConf setExecutorEnv(Tuple2<String, String>[] variables) {
    Arrays.asList(variables).forEach(variable -> setExecutorEnv(variable._1(), variable._2()));
    return this;
  }

  public SparkConf setExecutorEnv(Seq<Tuple2<String, String>> variables) {
    ScalaValues.list(variables).forEach(variable -> setExecutorEnv(variable._1(), variable._2()));
    return this;
  }

  /** Also turns Kryo on. */
  public SparkConf registerKryoClasses(Class<?>[] classes) {
    Set<String> names = new LinkedHashSet<>(Units.list(get(KRYO_CLASSES, "")));
    for (Class<?> type : classes) {
      names.add(type.getName());
    }
    set(KRYO_CLASSES, String.join(",", names));
    return set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
  }

  /** Records each schema under its fingerprint. Avro's records travel without this too. */
  public SparkConf registerAvroSchemas(Seq<Schema> schemas) {
    // By way of its text, since the application may have brought its own Avro.
    for (Iterator<?> each = schemas.iterator(); each.hasNext(); ) {
      String text = String.valueOf(each.next());
      long fingerprint = SchemaNormalization.parsingFingerprint64(new Schema.Parser().parse(text));
      set("avro.schema." + fingerprint, text);
    }
    return this;
  }

  @Override
  public boolean contains(String key) {
    return values.containsKey(key);
  }

  @Override
  public String get(String key) {
    String value = values.get(key);
    if (value == null) {
      throw new NoSuchElementException(key);
    }
    return value;
  }

  @Override
  public String get(String key, String fallback) {
    return values.getOrDefault(key, fallback);
  }

  @Override
  public Option<String> getOption(String key) {
    return Option.apply(values.get(key));
  }

  @Override
  public Tuple2<String, String>[] getAll() {
    return getAllWithPrefix("");
  }

  @Override
  public Map<String, String> getAllAsJavaMap() {
    return Map.copyOf(values);
  }

  /** The keys come without the prefix. */
  @SuppressWarnings("unchecked") // Java has no arrays of generic types.
  public Tuple2<String, String>[] getAllWithPrefix(String prefix) {
    return (Tuple2<String, String>[])
        settings().withPrefix(prefix).entrySet().stream()
            .map(setting -> new Tuple2<>(setting.getKey(), setting.getValue()))
            .toArray(Tuple2<?, ?>[]::new);
  }

  /** As the other, with what a function makes of each whole key. */
  @SuppressWarnings("unchecked") // Java has no arrays of generic types.
  public <K> Tuple2<K, String>[] getAllWithPrefix(String prefix, Function1<String, K> key) {
    return (Tuple2<K, String>[])
        Arrays.stream(getAllWithPrefix(prefix))
            .map(setting -> new Tuple2<>(key.apply(prefix + setting._1()), setting._2()))
            .toArray(Tuple2<?, ?>[]::new);
  }

  public Seq<Tuple2<String, String>> getExecutorEnv() {
    return ScalaValues.sequence(Arrays.asList(getAllWithPrefix(EXECUTOR_VARIABLE)));
  }

  public String getAppId() {
    return get(CoreSettings.APP_ID.key());
  }

  /** A line for each setting, in the order of the keys, with secrets hidden. */
  public String toDebugString() {
    List<String> lines = new ArrayList<>();
    new Secrets(settings()).hide(values).forEach((key, value) -> lines.add(key + "=" + value));
    return String.join("\n", lines);
  }

  @Override
  public SparkConf clone() {
    return new SparkConf(settings());
  }

  Settings settings() {
    return new Settings(values);
  }
}
