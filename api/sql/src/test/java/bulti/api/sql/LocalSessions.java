package bulti.api.sql;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.function.Executable;

/** Sessions in this JVM, and what they print. */
final class LocalSessions {
  private LocalSessions() {}

  static SparkSession.Builder builder() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.ui.enabled", false)
        .config("spark.sql.session.timeZone", "UTC");
  }

  static String printedBy(Executable code) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream usual = System.out;
    PrintStream capture = new PrintStream(bytes, true, StandardCharsets.UTF_8);
    // Scala's console takes System.out once, so it must meet the usual one first.
    scala.Console$.MODULE$.out();
    System.setOut(capture);
    try {
      scala.Console$.MODULE$.withOut(capture, () -> run(code));
    } finally {
      System.setOut(usual);
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  private static boolean run(Executable code) {
    assertDoesNotThrow(code);
    return true;
  }
}
