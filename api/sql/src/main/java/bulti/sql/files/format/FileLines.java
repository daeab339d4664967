package bulti.sql.files.format;

import bulti.core.function.Rethrow;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The lines of a range of a file; or its whole text, as one line. */
final class FileLines extends Lines {
  private final SplitReader<String> lines;
  private final FileRange range;
  private final Function<FileRange, SplitReader<String>> opener;
  private String file;

  FileLines(FileRange range, Function<FileRange, SplitReader<String>> opener) {
    this.lines = opener.apply(range);
    this.range = range;
    this.opener = opener;
    this.file = range.path();
  }

  @Override
  public @Nullable String next() {
    if (!lines.hasNext()) {
      return null;
    }
    String line = lines.next();
    if (!lines.member().equals(file)) {
      file = lines.member();
      number = 0;
    }
    number++;
    return line;
  }

  @Override
  public boolean beganFile() {
    return isAmongFirst(1);
  }

  @Override
  boolean isAmongFirst(int count) {
    return number <= count && range.start() == 0;
  }

  @Override
  public void lookBeyond(Predicate<String> wantsMore) {
    if (range.endsFile()) {
      return;
    }
    try (SplitReader<String> rest =
        opener.apply(range.part(range.length(), range.fileLength() - range.end()))) {
      boolean wanted = true;
      while (wanted && rest.hasNext()) {
        wanted = wantsMore.test(rest.next());
      }
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** Reads the file up to this range, which only a task that is about to fail can afford. */
  @Override
  protected String place(long ahead) {
    long earlier = 0;
    if (range.start() > 0) {
      earlier = Streams.stream(opener.apply(range.part(-range.start(), range.start()))).count();
    }
    return "Line " + (earlier + number + ahead) + " of " + file;
  }
}
