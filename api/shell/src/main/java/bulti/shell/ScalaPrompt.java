package bulti.shell;

import bulti.core.reflect.InstanceField;
import java.util.Objects;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jspecify.annotations.Nullable;
import scala.tools.nsc.interpreter.jline.Reader;
import scala.tools.nsc.interpreter.shell.ILoop;
import scala.tools.nsc.interpreter.shell.InteractiveReader;

/**
 * Reads the console's next line. Scala's own reader takes Ctrl-C at the prompt for the end of the
 * input, so one press too many would stop the application. It has no hook for that, and so its line
 * editor is called directly.
 */
final class ScalaPrompt {
  private ScalaPrompt() {}

  /** Null at the end of the input, and empty after Ctrl-C. */
  static @Nullable String read(ILoop console) {
    InteractiveReader in = console.scala$tools$nsc$interpreter$shell$ILoop$$in();
    console.out().flush();
    in.reset();
    if (!(in instanceof Reader)) {
      return in.readLine(console.prompt());
    }
    Object editor = InstanceField.named(Reader.class, "reader").reference(in);
    try {
      return ((LineReader) Objects.requireNonNull(editor)).readLine(console.prompt());
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return null;
    }
  }
}
