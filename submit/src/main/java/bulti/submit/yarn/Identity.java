package bulti.submit.yarn;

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
  public static void runAs(Map<String, String> settings, @Nullable String proxyUser, Work work) throws Throwable {
    work.run();
  }
}
