package bulti.shell;

import java.util.List;

/** The main class of {@code bin/spark-jshell}. It names no class of JShell, which a JRE lacks. */
public final class JavaShell {
  private JavaShell() {}

  /** Runs the scripts that the arguments name, and then what is typed. */
  public static void main(String[] scripts) throws Exception {
    if (ModuleLayer.boot().findModule("jdk.jshell").isEmpty()) {
      System.err.println(
          "Error: spark-jshell compiles what you type, so it needs a JDK, and "
              + System.getProperty("java.home")
              + " is only a Java runtime. Set JAVA_HOME to a JDK.");
      System.exit(1);
    }
    // Threads that were started in the shell must not keep the process alive.
    System.exit(JavaConsole.run(List.of(scripts)));
  }
}
