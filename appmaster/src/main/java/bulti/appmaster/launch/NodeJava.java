package bulti.appmaster.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a container comes by its Java: the node's own, another on the node, or a shipped one. */
public final class NodeJava {
  /** The word for the command that {@link #script} has found. */
  static final String COMMAND = "\"$bulti_java\"";

  private static final int OLDEST = 17;

  /** Where packages and operators install Java. No folder here is one that any user can write. */
  private static final List<String> USUAL_HOMES =
      List.of(
          "/usr/lib/jvm/*",
          "/usr/lib64/jvm/*",
          "/usr/java/*",
          "/usr/jdk64/*",
          "/usr/local/*j{dk,re,ava}*",
          "/opt/*j{dk,re,ava}*",
          "/opt/{java,jdk}/*");

  private static final String LACK = "has no Java " + OLDEST + " or later";
  private static final String ADVICE =
      ": install one, and name its folder in spark.yarn.appMasterEnv.JAVA_HOME and spark.executorEnv.JAVA_HOME.";
  private static final Pattern COMPLAINT =
      Pattern.compile("The node \\S* " + LACK + ".*" + Pattern.quote(ADVICE));
  private static final String FUNCTIONS = functions();

  private NodeJava() {}

  /** Shell commands that define {@link #COMMAND}, or end the container with one sentence. */
  static String script() {
    return script(USUAL_HOMES, JavaRuntime.platform());
  }

  /**
   * @param homes patterns for the shell
   * @param platform the one for which a runtime can be shipped
   */
  static String script(List<String> homes, String platform) {
    // YARN quotes the command of a container that it kills, so the sentence is not whole in it.
    return FUNCTIONS
        + """
        if ! bulti_find_java %1$s %2$s "$PWD/%3$s" %4$s; then
          bulti_why=', and cannot run the one that Bulti ships'
          [[ ! -e %3$s && $OSTYPE-$HOSTTYPE == %5$s ]] && bulti_why=
          echo "The node $NM_HOST" "%6$s$bulti_why%7$s" >&2
          exit 1
        fi
        """
            .formatted(
                OLDEST,
                Runtime.version().feature(),
                JavaRuntime.LINK,
                String.join(" ", homes),
                platform,
                LACK,
                ADVICE);
  }

  /** The script's sentence, if it is in YARN's account of a container's end. */
  public static Optional<String> complaint(String diagnostics) {
    return COMPLAINT.matcher(diagnostics).results().map(MatchResult::group).findFirst();
  }

  /**
   * Whether the script ended a container for want of a {@link JavaRuntime}. Of an ApplicationMaster
   * that never registered, YARN tells its client nothing but this text.
   */
  public static boolean isWanted(String diagnostics) {
    return diagnostics.contains(LACK + ADVICE);
  }

  private static String functions() {
    try (InputStream in =
        Objects.requireNonNull(NodeJava.class.getResourceAsStream("find-java.sh"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .collect(Collectors.joining("\n", "", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
