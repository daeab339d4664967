package bulti.submit.options;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import java.util.List;

/** The settings that spark-submit itself reads. */
public final class SubmitSettings implements SettingsCatalog {
  public static final Setting<List<String>> PACKAGES = Setting.list("spark.jars.packages");
  public static final Setting<List<String>> EXCLUDES = Setting.list("spark.jars.excludes");
  public static final Setting<List<String>> REPOSITORIES = Setting.list("spark.jars.repositories");
  public static final Setting<String> PACKAGE_CACHE = Setting.text("spark.jars.ivy", null);
  public static final Setting<String> DEFAULT_JAVA_OPTIONS =
      Setting.text("spark.driver.defaultJavaOptions", "");
  public static final Setting<String> JAVA_OPTIONS =
      Setting.text("spark.driver.extraJavaOptions", "");
  public static final Setting<String> CLASS_PATH = Setting.text("spark.driver.extraClassPath", "");
  public static final Setting<String> DEFAULT_CLASS_PATH =
      Setting.text("spark.driver.defaultExtraClassPath", "");
  public static final Setting<String> LIBRARY_PATH =
      Setting.text("spark.driver.extraLibraryPath", "");
  public static final Setting<Integer> LAUNCHER_PORT = Setting.count("spark.launcher.port", null);
  public static final Setting<String> LAUNCHER_SECRET = Setting.text("spark.launcher.secret", null);
}
