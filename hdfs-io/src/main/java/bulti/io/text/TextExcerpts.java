package bulti.io.text;

import bulti.core.function.Chain;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.store.Store;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The lines in short stretches of plain text files. Each range is cut into equal parts, and the
 * same share of each part is read, at a seeded place.
 */
final class TextExcerpts implements Source {
  private static final long serialVersionUID = 1;
  private static final int STRETCH_BYTES = 8 << 10;

  /** Closer stretches would save little over reading everything. */
  static final long LEAST_GAP = 16 * STRETCH_BYTES;

  private final Store store;
  private final TextRules rules;
  private final long gap;
  private final transient List<FileRange> ranges;

  /** Stretches that lie about {@code gap} bytes apart. */
  TextExcerpts(Store store, TextRules rules, List<FileRange> ranges, long gap) {
    this.store = store;
    this.rules = rules;
    this.ranges = ranges;
    this.gap = gap;
  }

  @Override
  public List<FileRange> splits() {
    return ranges;
  }

  @Override
  public Iterator<@Nullable Object> read(Split split, TaskScope scope) {
    FileRange range = (FileRange) split;
    Store.Places places = store.places(range.path());
    scope.onCompletion(places);
    List<FileRange> stretches = stretchesOf(range);
    return new Chain(stretches.size(), each -> lines(places, stretches.get(each), scope), null);
  }

  private List<FileRange> stretchesOf(FileRange range) {
    long parts = range.length() / gap + 1;
    long part = range.length() / parts;
    long length = part * STRETCH_BYTES / gap;
    SplittableRandom random = new SplittableRandom(range.start() + range.length());
    List<FileRange> stretches = new ArrayList<>();
    for (long each = 0; each < parts && length > 0; each++) {
      stretches.add(range.part(each * part + random.nextLong(part - length), length));
    }
    return stretches;
  }

  @SuppressWarnings("unchecked")
  private Iterator<@Nullable Object> lines(
      Store.Places places, FileRange stretch, TaskScope scope) {
    Iterator<?> lines =
        new LineReader(store, places, stretch, rules, LineReader.BUFFER_BYTES, scope);
    return (Iterator<@Nullable Object>) lines;
  }
}
