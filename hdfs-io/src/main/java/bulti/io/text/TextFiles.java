package bulti.io.text;

import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import bulti.io.store.Store;
import bulti.io.store.Store.Packing;
import bulti.io.unpack.FileContent;
import bulti.io.unpack.FileContent.Member;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Opens the text files of one store under one set of rules, for any source that is made of text.
 */
public final class TextFiles implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String SKIP_LINES_FROM = "mapreduce.input.linerecordreader.line.maxlength";

  private final Store store;
  private final TextRules rules;
  private final boolean skipsLongLines;

  public TextFiles(Store store, TextRules rules) {
    this.store = store;
    this.rules = rules;
    this.skipsLongLines = !store.option(SKIP_LINES_FROM, "").isEmpty();
  }

  /** The charset that the byte-order mark of this content names, if it has one. */
  public static @Nullable String markedCharset(Member member) {
    return TextDecoder.charsetOfMark(member.head().bytes(), member.head().bytes().length);
  }

  /** Whether the file's lines can be read in several ranges. */
  public boolean isSplittable(String file) {
    return rules.splitsOnBytes() && store.packing(file) != Packing.SOLID;
  }

  public SplitReader<String> lines(FileRange range, TaskScope scope) {
    if (rules.splitsOnBytes()
        && (skipsLongLines || store.packing(range.path()) == Packing.SPLITTABLE)) {
      return new HadoopLines(store.hadoop(), range, rules, scope);
    }
    return new LineReader(store, null, range, rules, LineReader.BUFFER_BYTES, scope);
  }

  public FileContent content(String file) {
    return rules.contentOf(store, file);
  }

  /** A member's text as one record. */
  public String text(Member member) throws IOException {
    return new WholeText(rules).textOf(member);
  }

  boolean skipsLongLines() {
    return skipsLongLines;
  }
}
