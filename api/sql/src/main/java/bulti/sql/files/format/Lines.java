package bulti.sql.files.format;

import bulti.core.function.Rethrow;
import bulti.io.read.BadInputException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The lines that a parser is given, and where each came from. */
public abstract class Lines {
  /** The line that {@link #next} gave last, counted from 1. */
  protected long number;

  /** The next line, or null at the end. */
  public abstract @Nullable String next();

  /** Whether the last line was the first of its file. */
  public abstract boolean beganFile();

  /** Whether the last line is among this many at the start of its file, or of its partition. */
  boolean isAmongFirst(int count) {
    return number <= count;
  }

  /** After the last line, shows the further lines of its file for as long as they are wanted. */
  public void lookBeyond(Predicate<String> wantsMore) {}

  /** The file and number of the line that lies this many after the last, for a message. */
  protected abstract String place(long ahead);

  /** Fails the task, naming the line that lies {@code ahead} lines after the last. */
  public final RuntimeException fail(long ahead, String problem) {
    throw Rethrow.unchecked(new BadInputException(place(ahead) + " " + problem));
  }
}
