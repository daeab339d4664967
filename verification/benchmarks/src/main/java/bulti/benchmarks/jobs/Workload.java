package bulti.benchmarks.jobs;

import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;

/** Every job that is timed. */
public enum Workload {
  WORD_COUNT(Kind.CLASSIC),
  SORT(Kind.CLASSIC),
  PAGE_RANK(Kind.CLASSIC),
  JOIN(Kind.CLASSIC),
  SESSIONS(Kind.CLASSIC),
  K_MEANS(Kind.CLASSIC),
  SCALA_WORD_COUNT(Kind.SCALA),
  SCALA_SORT(Kind.SCALA),
  SCALA_PAGE_RANK(Kind.SCALA),
  SCALA_JOIN(Kind.SCALA),
  SCALA_SESSIONS(Kind.SCALA),
  SCALA_K_MEANS(Kind.SCALA),
  LONG_KEYS(Kind.GENERAL),
  NON_LATIN_KEYS(Kind.GENERAL),
  TUPLE_KEYS(Kind.GENERAL),
  RECORD_KEYS(Kind.GENERAL),
  CLASS_KEYS(Kind.GENERAL),
  DISTINCT_KEYS(Kind.GENERAL),
  SKEWED_KEYS(Kind.GENERAL),
  NESTED_VALUES(Kind.GENERAL),
  MIXED_CLASSES(Kind.GENERAL),
  SERIALIZED_CACHE(Kind.GENERAL),
  FIVE_HEAPS(Kind.GENERAL),
  COMPARATOR(Kind.GENERAL),
  PARTITIONER(Kind.GENERAL),
  OUTER_JOINS(Kind.GENERAL),
  COGROUP(Kind.GENERAL),
  DISTINCT_SUBTRACT(Kind.GENERAL),
  GROWING_COMBINERS(Kind.GENERAL),
  CACHED_JOINS(Kind.GENERAL),
  TUPLE_COMPARATOR(Kind.GENERAL),
  SECOND_ROUND(Kind.WARM),
  READ_TEXT(Kind.ROWS),
  READ_CSV(Kind.ROWS),
  READ_JSON(Kind.ROWS),
  READ_PARQUET(Kind.ROWS),
  WRITE_PARQUET(Kind.ROWS),
  TABLE_GROUP_BY(Kind.ROWS),
  TABLE_JOIN(Kind.ROWS),
  TINY_JOBS(Kind.OVERHEAD),
  HELLO(Kind.OVERHEAD);

  /** What a job is there to show. */
  public enum Kind {
    /** The jobs that every engine is measured by, on text files. */
    CLASSIC,
    /** The classic jobs with Scala's API, case classes and collections. */
    SCALA,
    /** That speed does not depend on the types and operators of the classic jobs. */
    GENERAL,
    /** That speed lasts in a JVM that has run many jobs. */
    WARM,
    /** Files of rows and queries, through a session. */
    ROWS,
    /** What an application and each of its jobs cost before any data. */
    OVERHEAD
  }

  /** The heap that {@link #FIVE_HEAPS} runs in, whatever the others are given. */
  public static final int SMALL_HEAP_MEBIBYTES = 512;

  private final Kind kind;

  Workload(Kind kind) {
    this.kind = kind;
  }

  /** The job with this {@link #label}. */
  public static Workload labelled(String label) {
    for (Workload job : values()) {
      if (job.label().equals(label)) {
        return job;
      }
    }
    throw new IllegalArgumentException("No job is called " + label + ".");
  }

  public Kind kind() {
    return kind;
  }

  /** The name that people type and read. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Does what comes before the clock starts. */
  public void setUp(JavaSparkContext context, String data, String output, double scale) {
    if (kind == Kind.ROWS) {
      RowJobs.session();
    } else if (kind == Kind.WARM) {
      run(context, data, output, scale);
    }
  }

  /** Does the timed work. The result tells the answer, which may take checks that are not timed. */
  public Supplier<String> run(JavaSparkContext context, String data, String output, double scale) {
    Input in = new Input(context, data, scale);
    return switch (this) {
      case WORD_COUNT -> known(ClassicJobs.wordCount(in));
      case SORT -> ClassicJobs.sort(in, output);
      case PAGE_RANK -> known(ClassicJobs.pageRank(in));
      case JOIN -> known(ClassicJobs.join(in));
      case SESSIONS -> known(ClassicJobs.sessions(in));
      case K_MEANS -> known(ClassicJobs.kMeans(in));
      case SCALA_WORD_COUNT -> known(ScalaJobs.wordCount(in));
      case SCALA_SORT -> ScalaJobs.sort(in, output);
      case SCALA_PAGE_RANK -> known(ScalaJobs.pageRank(in));
      case SCALA_JOIN -> known(ScalaJobs.join(in));
      case SCALA_SESSIONS -> known(ScalaJobs.sessions(in));
      case SCALA_K_MEANS -> known(ScalaJobs.kMeans(in));
      case LONG_KEYS -> known(KeyJobs.longKeys(in));
      case NON_LATIN_KEYS -> known(KeyJobs.nonLatinKeys(in));
      case TUPLE_KEYS -> known(KeyJobs.tupleKeys(in));
      case RECORD_KEYS -> known(KeyJobs.recordKeys(in));
      case CLASS_KEYS -> known(KeyJobs.classKeys(in));
      case DISTINCT_KEYS -> known(KeyJobs.distinctKeys(in));
      case SKEWED_KEYS -> known(KeyJobs.skewedKeys(in));
      case NESTED_VALUES -> known(ValueJobs.nestedValues(in));
      case MIXED_CLASSES -> known(ValueJobs.mixedClasses(in));
      case SERIALIZED_CACHE -> known(ValueJobs.serializedCache(in));
      case FIVE_HEAPS -> known(ValueJobs.fiveHeaps(in));
      case COMPARATOR -> known(OperatorJobs.comparator(in));
      case PARTITIONER -> known(OperatorJobs.partitioner(in));
      case OUTER_JOINS -> known(OperatorJobs.outerJoins(in));
      case COGROUP -> known(OperatorJobs.cogroup(in));
      case DISTINCT_SUBTRACT -> known(OperatorJobs.distinctSubtract(in));
      case GROWING_COMBINERS -> known(OperatorJobs.growingCombiners(in));
      case CACHED_JOINS -> known(OperatorJobs.cachedJoins(in));
      case TUPLE_COMPARATOR -> known(OperatorJobs.tupleComparator(in));
      case SECOND_ROUND -> known(JobMix.round(in, output));
      case READ_TEXT -> known(RowJobs.readText(in));
      case READ_CSV -> known(RowJobs.readCsv(in));
      case READ_JSON -> known(RowJobs.readJson(in));
      case READ_PARQUET -> known(RowJobs.readParquet(in));
      case WRITE_PARQUET -> RowJobs.writeParquet(in, output);
      case TABLE_GROUP_BY -> known(RowJobs.groupBy(in));
      case TABLE_JOIN -> known(RowJobs.join(in));
      case TINY_JOBS -> known(OverheadJobs.tinyJobs(in));
      case HELLO -> known(OverheadJobs.hello(in));
    };
  }

  private static Supplier<String> known(String answer) {
    return () -> answer;
  }
}
