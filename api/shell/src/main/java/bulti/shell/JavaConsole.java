package bulti.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.prefs.Preferences;
import jdk.jshell.tool.JavaShellToolBuilder;

/** Starts a context, and JShell's own console in front of it. */
final class JavaConsole {
  private static final String START_UP =
      """
      import java.io.*
      import java.math.*
      import java.nio.file.*
      import java.time.*
      import java.util.*
      import java.util.regex.*
      import java.util.stream.*
      import org.apache.spark.*
      import org.apache.spark.api.java.*
      import org.apache.spark.api.java.Optional
      import org.apache.spark.api.java.function.*
      import org.apache.spark.broadcast.*
      import org.apache.spark.sql.*
      import org.apache.spark.storage.*
      import org.apache.spark.util.*
      import scala.Tuple2
      import scala.Tuple3
      JavaSparkContext sc = new JavaSparkContext(SparkContext.getOrCreate())
      SparkSession spark = SparkSession.builder().getOrCreate()
      """;

  /** Held, since a logger that is collected forgets its level. */
  private static final Logger HISTORY_LOG = Logger.getLogger("java.util.prefs");

  private JavaConsole() {}

  /** Returns the exit status. */
  static int run(List<String> scripts) throws Exception {
    Session session = new Session();
    session.start();
    try {
      Path startUp = Files.writeString(session.newFile("start.jsh"), START_UP);
      List<String> options = new ArrayList<>();
      options.addAll(List.of("--execution", SessionProvider.NAME, "--startup", startUp.toString()));
      options.addAll(List.of("--class-path", session.classPath()));
      options.addAll(scripts);
      HISTORY_LOG.setLevel(Level.WARNING);
      return JavaShellToolBuilder.builder()
          .persistence(Preferences.userNodeForPackage(JavaConsole.class))
          .start(options.toArray(new String[0]));
    } finally {
      session.stop(0);
    }
  }
}
