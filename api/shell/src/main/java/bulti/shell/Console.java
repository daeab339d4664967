package bulti.shell;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.prefs.Preferences;
import jdk.jshell.tool.JavaShellToolBuilder;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts a context, and JShell's own console in front of it. */
final class Console {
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
      import org.apache.spark.storage.*
      import org.apache.spark.util.*
      import scala.Tuple2
      import scala.Tuple3
      JavaSparkContext sc = bulti.shell.Session.current().context()
      """;

  /** Held, since a logger that is collected forgets its level. */
  private static final Logger HISTORY_LOG = Logger.getLogger("java.util.prefs");

  private Console() {}

  /** Returns the exit status. */
  static int run(List<String> scripts) throws Exception {
    ClassLoader users = Thread.currentThread().getContextClassLoader();
    List<String> classPath = classPath(users);
    try (Session session = new Session(users, classPath)) {
      JavaSparkContext context = session.context();
      System.out.println(
          "The context is sc (master "
              + context.master()
              + ", "
              + context.sc().applicationId()
              + ").");
      Path startUp = Files.writeString(session.newFile("start.jsh"), START_UP);
      List<String> options = new ArrayList<>();
      options.addAll(List.of("--execution", SessionProvider.NAME, "--startup", startUp.toString()));
      options.addAll(List.of("--class-path", String.join(File.pathSeparator, classPath)));
      options.addAll(scripts);
      HISTORY_LOG.setLevel(Level.WARNING);
      return JavaShellToolBuilder.builder()
          .persistence(Preferences.userNodeForPackage(Console.class))
          .start(options.toArray(new String[0]));
    }
  }

  /** The user's jars, then Bulti's. JShell refuses an entry that does not exist. */
  private static List<String> classPath(ClassLoader users) throws URISyntaxException {
    List<String> entries = new ArrayList<>();
    if (users instanceof URLClassLoader jars) {
      for (URL jar : jars.getURLs()) {
        entries.add(Path.of(jar.toURI()).toString());
      }
    }
    entries.addAll(List.of(System.getProperty("java.class.path").split(File.pathSeparator)));
    entries.removeIf(entry -> !new File(entry).exists());
    return entries;
  }
}
