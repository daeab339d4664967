package bulti.submit.yarn;

import bulti.core.settings.EarlierNames;
import bulti.core.settings.Settings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides who a submit acts as. */
public final class Identity {
  private Identity() {}

  /** A whole submit, the application's own main method included. */
  public interface Work {
    void run() throws Throwable;
  }

  /**
   * Does {@code work} as {@code spark.kerberos.principal}, logged in from {@code
   * spark.kerberos.keytab}, or on behalf of {@code proxyUser}. With neither it loads no Hadoop.
   */
  public static void runAs(Map<String, String> values, @Nullable String proxyUser, Work work)
      throws Throwable {
    if (proxyUser == null && !mentionsKerberos(values)) {
      work.run();
    } else {
      Login.runAs(EarlierNames.updated(new Settings(values)), proxyUser, work);
    }
  }

  private static boolean mentionsKerberos(Map<String, String> values) {
    for (String key :
        List.of(
            "spark.kerberos.principal",
            "spark.kerberos.keytab",
            "spark.yarn.principal",
            "spark.yarn.keytab")) {
      if (values.containsKey(key)) {
        return true;
      }
    }
    return false;
  }
}
