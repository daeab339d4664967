package bulti.sql.files.format;

import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.read.InputFiles;
import bulti.io.read.InputSettings;
import bulti.io.read.SplitReader;
import bulti.io.text.TextFiles;
import bulti.io.text.TextRules;
import bulti.io.unpack.FileContent;
import bulti.io.unpack.FileContent.Member;
import bulti.operators.ApiCall;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Text files, read in the charset and with the line ends that the options name. */
public final class LineFiles implements LineInput {
  private final ApiCall call;
  private final DataFiles files;
  private final Opener opener;

  /** What a parser is handed. */
  public enum Unit {
    /** The lines of any range of a file. */
    LINES,
    /** All the lines of a file, since a record may span several. */
    UNSPLIT_LINES,
    /** A file's text as one line. */
    WHOLE_TEXT
  }

  public LineFiles(ApiCall call, DataFiles files, FormatOptions options, Unit unit) {
    this.call = call;
    this.files = files;
    Charset given = options.charset();
    // The mark tells which way round UTF-16 and UTF-32 are.
    Map<String, TextFiles> byMark = new HashMap<>();
    if (given == null && unit == Unit.WHOLE_TEXT) {
      byMark.put("UTF-16", text(options, "UTF-16"));
      byMark.put("UTF-32", text(options, "UTF-32"));
    }
    TextFiles text = text(options, given == null ? null : given.name());
    this.opener = new Opener(text, byMark, unit, options.skips());
  }

  /** The lines themselves, as strings. */
  public PlanNode strings() {
    Opener shipped = opener;
    return files.read(
        call, opener::isSplittable, (range, blank, scope) -> shipped.open(range, scope));
  }

  @Override
  public PlanNode read(LineParser parser) {
    Opener shipped = opener;
    return files.read(
        call,
        opener::isSplittable,
        (range, blank, scope) ->
            parser.parse(new FileLines(range, part -> shipped.open(part, scope)), blank));
  }

  @Override
  public boolean isFiles() {
    return true;
  }

  private TextFiles text(FormatOptions options, @Nullable String charset) {
    Settings settings = options.settings();
    if (charset != null) {
      settings = settings.with(InputSettings.TEXT_ENCODING.key(), charset);
    }
    String separator = Objects.requireNonNullElse(options.lineSeparator(), "");
    return new TextFiles(files.store(), new TextRules(settings, separator, "the option encoding"));
  }

  private record Opener(TextFiles text, Map<String, TextFiles> byMark, Unit unit, Settings skips)
      implements Serializable {
    boolean isSplittable(String file) {
      return unit == Unit.LINES && text.isSplittable(file);
    }

    SplitReader<String> open(FileRange range, TaskScope scope) {
      return (unit == Unit.WHOLE_TEXT ? wholeTexts(range, scope) : text.lines(range, scope))
          .skipping(skips);
    }

    private SplitReader<String> wholeTexts(FileRange range, TaskScope scope) {
      if (range.wasOpen()) {
        throw Rethrow.unchecked(InputFiles.stillOpen(range.path()));
      }
      FileContent content = text.content(range.path());
      return new SplitReader<>(range.path(), scope) {
        @Override
        protected @Nullable String fetch() throws IOException {
          Member member = content.next();
          if (member == null) {
            metrics.inputBytes += range.length();
            return null;
          }
          name = member.name();
          return byMark.getOrDefault(TextFiles.markedCharset(member), text).text(member);
        }

        @Override
        protected void release() throws IOException {
          content.close();
        }
      };
    }
  }
}
