package bulti.io.text;

import bulti.core.function.Chain;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.store.Store;
import bulti.io.text.RangeContent.Excerpt;
import bulti.io.unpack.FileHead;
import com.google.common.collect.Iterators;
import java.io.IOException;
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
    Excerpt file = plainFile(range, places);
    if (file == null) {
      SplittableRandom random = new SplittableRandom(range.length());
      return Iterators.filter(
          lines(null, range, scope), line -> random.nextLong(gap) < STRETCH_BYTES);
    }
    List<FileRange> stretches = stretchesOf(range);
    return new Chain(stretches.size(), each -> lines(file, stretches.get(each), scope), null);
  }

  /** Null if the file turns out to be packed, and must be read whole for the same share of it. */
  private @Nullable Excerpt plainFile(FileRange range, Store.Places places) {
    try {
      range.checkUnchanged(store);
      FileHead head = FileHead.of(places);
      return head.isPacked(range.path()) ? null : new Excerpt(places, head);
    } catch (IOException e) {
      return null; // The reader of the whole range reports or skips it.
    }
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
      @Nullable Excerpt file, FileRange stretch, TaskScope scope) {
    Iterator<?> lines = new LineReader(store, file, stretch, rules, LineReader.BUFFER_BYTES, scope);
    return (Iterator<@Nullable Object>) lines;
  }
}
