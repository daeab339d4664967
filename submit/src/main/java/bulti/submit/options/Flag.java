package bulti.submit.options;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The flags of spark-submit, in the order that its help lists them. */
public enum Flag {
  MASTER("URL", "spark.master", "local, local[N], local[*] (the default), local[N,F] or yarn"),
  DEPLOY_MODE("MODE", "spark.submit.deployMode", "client (the default) or, on YARN, cluster"),
  CLASS("NAME", null, "the main class, if the jar's manifest names none"),
  NAME("NAME", "spark.app.name", "the application's name"),
  CONF("KEY=VALUE", null, "any setting; may repeat (also -c)"),
  PROPERTIES_FILE("FILE", null, "settings, in place of conf/spark-defaults.conf"),
  EXTRA_PROPERTIES_FILE("FILE", null, "more settings; may repeat, and the last wins"),
  LOAD_SPARK_DEFAULTS(null, null, "read spark-defaults.conf beneath --properties-file"),
  JARS("A,B", "spark.jars", "jars for the driver and the executors"),
  FILES("A,B#ALIAS", "spark.files", "files for every executor"),
  PY_FILES("A,B", "spark.submit.pyFiles", "modules, zips and eggs for a Python script"),
  ARCHIVES("A,B#ALIAS", "spark.archives", "archives to unpack for every executor"),
  PACKAGES("G:A:V,...", "spark.jars.packages", "Maven artifacts, with their dependencies"),
  EXCLUDE_PACKAGES("G:A,...", "spark.jars.excludes", "dependencies to leave out"),
  REPOSITORIES("URL,...", "spark.jars.repositories", "Maven repositories to try before Central"),
  DRIVER_MEMORY("SIZE", "spark.driver.memory", "the driver's heap (1g); all the heap of local"),
  DRIVER_CORES("N", "spark.driver.cores", "the driver's cores in cluster mode (1)"),
  DRIVER_JAVA_OPTIONS("OPTIONS", "spark.driver.extraJavaOptions", "the driver's JVM options"),
  DRIVER_CLASS_PATH("PATH", "spark.driver.extraClassPath", "more class path for the driver"),
  DRIVER_DEFAULT_CLASS_PATH("PATH", "spark.driver.defaultExtraClassPath", "the same, but last"),
  DRIVER_LIBRARY_PATH("PATH", "spark.driver.extraLibraryPath", "the driver's native libraries"),
  EXECUTOR_MEMORY("SIZE", "spark.executor.memory", "each executor's heap (1g)"),
  EXECUTOR_CORES("N", "spark.executor.cores", "each executor's cores (1)"),
  NUM_EXECUTORS("N", "spark.executor.instances", "the number of executors (2)"),
  QUEUE("NAME", "spark.yarn.queue", "the YARN queue (default)"),
  PROXY_USER("NAME", null, "run as this user"),
  PRINCIPAL("NAME", "spark.kerberos.principal", "the Kerberos principal to log in as"),
  KEYTAB("FILE", "spark.kerberos.keytab", "its keytab, which also renews tokens"),
  CHECK(null, null, "run nothing, and list what the application needs that Bulti lacks"),
  STATUS("ID", null, "print the state of a YARN application"),
  KILL("ID", null, "kill a YARN application"),
  VERBOSE(null, null, "print the settings before starting (also -v)"),
  VERSION(null, null, "print the version"),
  HELP(null, null, "print this (also -h)"),

  // Known, so that each gets a better answer than "unknown flag".
  REMOTE("URL", "spark.remote", null),
  SUPERVISE(null, "spark.driver.supervise", null),
  TOTAL_EXECUTOR_CORES("N", "spark.cores.max", null);

  private final @Nullable String operand;
  private final @Nullable String key;
  private final @Nullable String help;

  Flag(@Nullable String operand, @Nullable String key, @Nullable String help) {
    this.operand = operand;
    this.key = key;
    this.help = help;
  }

  /** The flag that is typed this way, if there is one. */
  public static @Nullable Flag spelled(String word) {
    for (Flag flag : values()) {
      if (flag.spelling().equals(word)) {
        return flag;
      }
    }
    return switch (word) {
      case "-c" -> CONF;
      case "-v" -> VERBOSE;
      case "-h" -> HELP;
      default -> null;
    };
  }

  public static String usage() {
    StringBuilder text =
        new StringBuilder(
            """
            Usage: spark-submit [FLAG...] APPLICATION.jar | SCRIPT.py [ARGUMENT...]
                   spark-submit --status ID | --kill ID

            """);
    for (Flag flag : values()) {
      if (flag.help != null) {
        String form = flag.spelling() + (flag.operand == null ? "" : " " + flag.operand);
        text.append(String.format("  %-34s%s\n", form, flag.help));
      }
    }
    return text.toString();
  }

  public String spelling() {
    return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean takesValue() {
    return operand != null;
  }

  /** The setting that this flag is short for, if any. */
  @Nullable String key() {
    return key;
  }
}
