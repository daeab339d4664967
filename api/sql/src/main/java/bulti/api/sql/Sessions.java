package bulti.api.sql;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.Engine;
import bulti.sql.expression.Expression;
import bulti.sql.parser.SqlText;
import bulti.sql.session.SqlSession;
import bulti.sql.setting.SqlOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The session of each thread, and the default one. A session ends with its context. */
public final class Sessions {
  private static final ThreadLocal<@Nullable SparkSession> ACTIVE = new InheritableThreadLocal<>();

  private static volatile @Nullable SparkSession standard;

  private Sessions() {}

  /** The current session with these settings added, or else a new one. */
  public static synchronized SparkSession getOrCreate(
      Map<String, String> settings, @Nullable SparkContext context) {
    SparkSession session = current();
    if (session == null) {
      return create(settings, context);
    }
    settings.forEach(session.engineSession()::set);
    return session;
  }

  public static synchronized SparkSession create(
      Map<String, String> settings, @Nullable SparkContext context) {
    SparkSession session =
        new SparkSession(context == null ? contextFor(settings) : context, settings);
    if (defaultSession() == null) {
      standard = session;
    }
    if (active() == null) {
      ACTIVE.set(session);
    }
    return session;
  }

  /** Makes a session's state, from the context's settings and then the builder's. */
  public static Supplier<SqlSession> starter(SparkContext context, Map<String, String> settings) {
    Engine engine = context.running().liveEngine();
    Map<String, String> all = new HashMap<>(engine.settings().values());
    all.putAll(settings);
    return () -> new SqlSession(engine, all);
  }

  public static @Nullable SparkSession current() {
    SparkSession session = active();
    return session == null ? defaultSession() : session;
  }

  public static @Nullable SparkSession active() {
    return usable(ACTIVE.get());
  }

  public static @Nullable SparkSession defaultSession() {
    return usable(standard);
  }

  public static void setActive(@Nullable SparkSession session) {
    ACTIVE.set(session);
  }

  public static void setDefault(@Nullable SparkSession session) {
    standard = session;
  }

  /** For what is made apart from any session, as encoders and functions are. */
  public static SqlOptions options() {
    SparkSession session = current();
    return session == null ? SqlOptions.of(Settings.DEFAULTS) : session.engineSession().options();
  }

  /** Text as the current session reads it, if there is one. */
  public static Expression expression(String text) {
    SparkSession session = current();
    return session == null ? SqlText.expression(text) : session.engineSession().expression(text);
  }

  private static SparkContext contextFor(Map<String, String> settings) {
    SparkConf conf = new SparkConf();
    settings.forEach(conf::set);
    if (!conf.contains(CoreSettings.APP_NAME.key())) {
      conf.setAppName(UUID.randomUUID().toString());
    }
    return SparkContext.getOrCreate(conf);
  }

  /** A task sees no session, in local mode too. */
  private static @Nullable SparkSession usable(@Nullable SparkSession session) {
    return session == null || session.sparkContext().isStopped() || TaskContext.get() != null
        ? null
        : session;
  }
}
