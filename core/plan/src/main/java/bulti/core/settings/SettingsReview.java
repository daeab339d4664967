package bulti.core.settings;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the user of settings that will not do what they did on Spark. */
public final class SettingsReview {
  private static final Map<String, String> PROTECTIONS =
      Map.of(
          "spark.io.encryption.enabled",
          "encrypt shuffle and spill files; put the local folders on an encrypted disk",
          "spark.authenticate.enableSaslEncryption",
          "encrypt by SASL; spark.network.crypto.enabled=true gives TLS",
          "spark.network.sasl.serverAlwaysEncrypt",
          "encrypt by SASL; spark.network.crypto.enabled=true gives TLS");

  private static final Map<String, String> PROTECTIONS_OF_THE_UI =
      Map.of(
          "spark.ssl.enabled", "serve its pages over HTTPS",
          "spark.ssl.ui.enabled", "serve its pages over HTTPS",
          "spark.ui.filters", "run servlet filters");

  /** What schedulers add, and what Bulti does without being asked. */
  private static final List<String> UNREMARKABLE =
      List.of(
          "spark.oozie.",
          "spark.yarn.app.",
          "spark.yarn.security.tokens.",
          "spark.yarn.security.credentials.",
          "spark.authenticate");

  /** The second words of Spark's keys and Bulti's. A key with another is the application's own. */
  private static final String FAMILIES =
      "spark\\.(acls|admin|api|app|appStatusStore|archives|barrier|blacklist|blockManager|broadcast"
          + "|buffer|bulti|checkpoint|cleaner|connect|cores|decommission|default|deploy|diskStore"
          + "|driver|dynamicAllocation|eventLog|excludeOnFailure|executor|extraListeners|file|files"
          + "|graphx|hadoopRDD|history|io|jars|job|kerberos|kryo|kryoserializer|kubernetes|launcher"
          + "|local|locality|log|logConf|master|maxRemoteBlockSizeFetchToMem|memory|mesos|metrics|ml"
          + "|modify|network|plugins|port|pyspark|python|r|rdd|redaction|reducer|repl|resources|rpc"
          + "|scheduler|security|serializer|shuffle|speculation|sql|ssl|stage|standalone|storage"
          + "|streaming|submit|task|taskMetrics|ui|unsafe|user|worker|yarn)(\\..*)?";

  private static final String TOKEN_PROVIDER_SWITCH =
      "spark\\.security\\.credentials\\..+\\.enabled";

  /** Both spark-submit and each context review their settings, and the user hears it once. */
  private static final Set<String> LISTED = ConcurrentHashMap.newKeySet();

  private SettingsReview() {}

  /**
   * Lists on standard error the settings that Bulti has no use for.
   *
   * @throws IllegalArgumentException if a value is malformed, or asks for a protection that Bulti
   *     lacks
   */
  public static void check(Settings settings) {
    List<String> news = new ArrayList<>();
    for (String key : unused(settings)) {
      if (LISTED.add(key)) {
        news.add(key);
      }
    }
    if (!news.isEmpty()) {
      System.err.println("Bulti has no use for these settings: " + String.join(", ", news));
    }
  }

  /** The keys that nothing reads, in order. It throws as {@link #check} does. */
  static List<String> unused(Settings settings) {
    Set<String> unused = new TreeSet<>();
    for (String key : settings.values().keySet()) {
      if (key.startsWith("spark.") && !startsWithAny(key, SettingsCatalog.PREFIXES)) {
        unused.add(key);
      }
    }
    // The usual few are among these, which spares looking for the other catalogs.
    strikeOff(new CoreSettings(), settings, unused);
    Iterator<SettingsCatalog> catalogs = SettingsCatalog.all().iterator();
    while (!unused.isEmpty() && catalogs.hasNext()) {
      strikeOff(catalogs.next(), settings, unused);
    }
    List<String> remarkable = new ArrayList<>();
    for (String key : unused) {
      refuseProtection(key, settings.values());
      if (key.matches(FAMILIES)
          && !startsWithAny(key, UNREMARKABLE)
          && !EarlierNames.include(key)
          && !key.matches(TOKEN_PROVIDER_SWITCH)) {
        remarkable.add(key);
      }
    }
    return remarkable;
  }

  private static void strikeOff(SettingsCatalog catalog, Settings settings, Set<String> unused) {
    for (Setting<?> setting : catalog.settings()) {
      if (unused.remove(setting.key())) {
        Object unusedValue = settings.get(setting);
      }
    }
  }

  private static void refuseProtection(String key, Map<String, String> values) {
    String lack = PROTECTIONS.get(key);
    if (PROTECTIONS_OF_THE_UI.containsKey(key) && isOn(values, "spark.ui.enabled")) {
      lack = PROTECTIONS_OF_THE_UI.get(key) + "; spark.ui.enabled=false turns the pages off";
    }
    if (lack != null && isOn(values, key)) {
      throw new IllegalArgumentException(
          key + " asks for a protection that Bulti lacks. It does not " + lack + ".");
    }
  }

  private static boolean isOn(Map<String, String> values, String key) {
    String value = values.getOrDefault(key, "true").strip();
    return !value.isEmpty() && !value.equalsIgnoreCase("false");
  }

  private static boolean startsWithAny(String key, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (key.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
