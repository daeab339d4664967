package bulti.io.text;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.read.InputFiles;
import bulti.io.read.InputSettings;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import bulti.io.store.Store.Packing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of text files, in the partitions that Hadoop's {@code TextInputFormat} makes. */
public final class TextSource implements Source {
  private static final long serialVersionUID = 1;
  private static final String DELIMITER = "textinputformat.record.delimiter";
  private static final String MIN_SPLIT_SIZE = "mapreduce.input.fileinputformat.split.minsize";

  private final Store store;
  private final TextRules rules;
  private final TextFiles text;
  private final transient String paths;
  private final transient int minPartitions;
  private final transient Settings settings;

  public TextSource(Store store, String paths, int minPartitions, Settings settings) {
    this.store = store;
    this.rules = new TextRules(settings, store.option(DELIMITER, ""));
    this.text = new TextFiles(store, rules);
    this.paths = paths;
    this.minPartitions = minPartitions;
    this.settings = settings;
  }

  /** The same lines with a character for each of their bytes, whatever the charset. */
  public TextSource asLatin1() {
    Settings raw =
        settings
            .with(InputSettings.TEXT_ENCODING.key(), "ISO-8859-1")
            .with(InputSettings.TEXT_MALFORMED.key(), "replace");
    return new TextSource(store, paths, minPartitions, raw);
  }

  /** Whether lines end with a delimiter of the user's, and so may hold line feeds. */
  public boolean hasDelimiter() {
    return rules.delimiter() != null;
  }

  @Override
  public List<FileRange> splits() throws IOException {
    List<Entry> files = InputFiles.find(store, paths, InputFiles.Reader.OLD_API, settings);
    long total = 0;
    for (Entry file : files) {
      total += file.length();
    }
    long goal = total / Math.max(1, minPartitions);
    long least = Math.max(1, Long.parseLong(store.option(MIN_SPLIT_SIZE, "1").strip()));
    boolean keepsEmpty = !settings.get(InputSettings.IGNORE_EMPTY_SPLITS);
    List<FileRange> ranges = new ArrayList<>();
    for (Entry file : files) {
      if (file.length() > 0 || keepsEmpty) {
        boolean splits = text.isSplittable(file.path());
        long size = splits ? Math.max(least, Math.min(goal, file.blockSize())) : Long.MAX_VALUE;
        ranges.addAll(FileRange.cut(file, size));
      }
    }
    return ranges;
  }

  @Override
  public @Nullable Source excerpts(List<? extends Split> splits, long places) {
    List<FileRange> ranges = new ArrayList<>();
    long total = 0;
    boolean plain = rules.splitsOnBytes() && !text.skipsLongLines();
    for (Split split : splits) {
      FileRange range = (FileRange) split;
      ranges.add(range);
      total += range.length();
      plain &= store.packing(range.path()) == Packing.PLAIN;
    }
    long gap = total / places;
    return plain && gap >= TextExcerpts.LEAST_GAP
        ? new TextExcerpts(store, rules, ranges, gap)
        : null;
  }

  @Override
  public Iterator<String> read(Split split, TaskScope scope) {
    return text.lines((FileRange) split, scope);
  }
}
