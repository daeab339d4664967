package bulti.sql.files.parquet;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.function.Rethrow;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Makes the pages of one column in one row group. It stands in for parquet-java's column writer,
 * which encodes and compares every value; here a value that is in the dictionary costs one lookup.
 */
final class ColumnEncoder {
  private static final int MOST_PAGE_ROWS = 20_000;
  private static final int MOST_DICTIONARY_BYTES = 1 << 20;

  /** A dictionary that reaches this size with hardly a repeat is given up at once. */
  private static final int TRIAL_VALUES = 4096;

  private final ColumnDescriptor column;
  private final PrimitiveTypeName physical;
  private final PlainEncoding encoding;
  private final PageWriter pages;
  private final int pageBytes;

  private final ValueDictionary dictionary = new ValueDictionary();
  private boolean usesDictionary;
  private boolean hasDictionaryPages;

  // The page so far. Its values are in plain, or as numbers if they are booleans or in the
  // dictionary.
  private char[] repetitions = new char[16];
  private char[] definitions = new char[16];
  private char[] numbers = new char[16];
  private final ByteOutput plain = new ByteOutput(64);
  private int rows;
  private int entries;
  private int values;

  /** Appends a value as Parquet's plain encoding has it. */
  @FunctionalInterface
  interface PlainEncoding {
    void write(Object value, ByteOutput out);
  }

  ColumnEncoder(
      ColumnDescriptor column,
      PlainEncoding encoding,
      PageWriter pages,
      int pageBytes,
      boolean triesDictionary) {
    this.column = column;
    this.physical = column.getPrimitiveType().getPrimitiveTypeName();
    this.encoding = encoding;
    this.pages = pages;
    this.pageBytes = pageBytes;
    this.usesDictionary = triesDictionary && physical != PrimitiveTypeName.BOOLEAN;
  }

  void writeNull(int repetition, int definition) {
    if (repetition == 0) {
      if (rows == MOST_PAGE_ROWS || plain.size() + entries >= pageBytes) {
        endPage();
      }
      rows++;
    }
    if (entries == definitions.length) {
      definitions = Arrays.copyOf(definitions, 2 * entries);
      numbers = Arrays.copyOf(numbers, 2 * entries);
      repetitions =
          column.getMaxRepetitionLevel() == 0
              ? repetitions
              : Arrays.copyOf(repetitions, 2 * entries);
    }
    if (column.getMaxRepetitionLevel() > 0) {
      repetitions[entries] = (char) repetition;
    }
    definitions[entries++] = (char) definition;
  }

  /** Values are told apart by {@code equals}, and must not change. */
  void write(Object value, int repetition) {
    writeNull(repetition, column.getMaxDefinitionLevel());
    int number = usesDictionary ? numberOf(value) : -1;
    if (number >= 0) {
      numbers[values] = (char) number;
    } else if (physical == PrimitiveTypeName.BOOLEAN) {
      numbers[values] = (char) ((Boolean) value ? 1 : 0);
    } else {
      encoding.write(value, plain);
    }
    values++;
  }

  /** The bytes that the column would take in the file, before its last page is compressed. */
  long size() {
    return pages.getMemSize() + plain.size() + entries + dictionary.plain().size();
  }

  long footprint() {
    return size() + dictionary.footprint();
  }

  @SuppressWarnings(
      "deprecation") // Every reader knows this name of the encoding, and Spark writes it.
  void finish() throws IOException {
    endPage();
    if (hasDictionaryPages) {
      pages.writeDictionaryPage(
          new DictionaryPage(
              bytesOf(dictionary.plain()), dictionary.size(), Encoding.PLAIN_DICTIONARY));
    }
  }

  /** -1 if the dictionary is given up instead. */
  private int numberOf(Object value) {
    int number = dictionary.find(value);
    if (number >= 0) {
      return number;
    }
    boolean allNew =
        !hasDictionaryPages && dictionary.size() == TRIAL_VALUES && values < TRIAL_VALUES * 1.05;
    if (allNew
        || dictionary.size() == ValueDictionary.MOST_VALUES
        || dictionary.plain().size() >= MOST_DICTIONARY_BYTES) {
      giveUpDictionary();
      return -1;
    }
    encoding.write(value, dictionary.plain());
    return dictionary.add(value);
  }

  private void giveUpDictionary() {
    usesDictionary = false;
    for (int i = 0; i < values; i++) {
      int start = dictionary.start(numbers[i]);
      plain.write(dictionary.plain().array(), start, dictionary.start(numbers[i] + 1) - start);
    }
  }

  private boolean dictionaryPays() {
    long plainBytes = 0;
    for (int i = 0; i < values; i++) {
      plainBytes += dictionary.start(numbers[i] + 1) - dictionary.start(numbers[i]);
    }
    return dictionary.plain().size() + (long) values * Runs.width(dictionary.size()) / Byte.SIZE
        < plainBytes;
  }

  @SuppressWarnings("deprecation") // As above.
  private void endPage() {
    if (usesDictionary && !hasDictionaryPages && !dictionaryPays()) {
      giveUpDictionary();
    }
    ByteOutput page = new ByteOutput(plain.size() + 64);
    writeLevels(repetitions, column.getMaxRepetitionLevel(), page);
    writeLevels(definitions, column.getMaxDefinitionLevel(), page);
    if (usesDictionary) {
      int width = Math.max(1, Runs.width(dictionary.size() - 1));
      page.writeByte(width);
      Runs.write(numbers, values, width, page);
      hasDictionaryPages = true;
    } else if (physical == PrimitiveTypeName.BOOLEAN) {
      Runs.pack(numbers, 0, values, 1, page);
    } else {
      page.write(plain.array(), 0, plain.size());
    }
    try {
      Encoding used = usesDictionary ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN;
      pages.writePage(bytesOf(page), entries, rows, statistics(), Encoding.RLE, Encoding.RLE, used);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
    plain.clear();
    rows = 0;
    entries = 0;
    values = 0;
  }

  private void writeLevels(char[] levels, int greatest, ByteOutput page) {
    if (greatest > 0) {
      int lengthAt = page.size();
      page.writeInt(0);
      Runs.write(levels, entries, Runs.width(greatest), page);
      Raw.putInt(page.array(), lengthAt, page.size() - lengthAt - Integer.BYTES);
    }
  }

  private Statistics<?> statistics() {
    Statistics<?> known = Statistics.createStats(column.getPrimitiveType());
    known.incrementNumNulls(entries - values);
    boolean[] seen = new boolean[usesDictionary ? dictionary.size() : 0];
    int at = 0;
    for (int i = 0; i < values; i++) {
      if (physical == PrimitiveTypeName.BOOLEAN) {
        known.updateStats(numbers[i] == 1);
      } else if (!usesDictionary) {
        at += observe(known, plain.array(), at);
      } else if (!seen[numbers[i]]) {
        seen[numbers[i]] = true;
        observe(known, dictionary.plain().array(), dictionary.start(numbers[i]));
      }
    }
    return known;
  }

  /** Counts in the value that is encoded at this place, and returns its length. */
  private int observe(Statistics<?> known, byte[] bytes, int at) {
    int length =
        switch (physical) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> StoredValues.INT96_BYTES;
          case BINARY -> Integer.BYTES + Raw.getInt(bytes, at);
          default -> column.getPrimitiveType().getTypeLength();
        };
    switch (physical) {
      case INT32 -> known.updateStats(Raw.getInt(bytes, at));
      case INT64 -> known.updateStats(Raw.getLong(bytes, at));
      case FLOAT -> known.updateStats(Float.intBitsToFloat(Raw.getInt(bytes, at)));
      case DOUBLE -> known.updateStats(Double.longBitsToDouble(Raw.getLong(bytes, at)));
      case BINARY ->
          known.updateStats(
              Binary.fromReusedByteArray(bytes, at + Integer.BYTES, length - Integer.BYTES));
      default -> known.updateStats(Binary.fromReusedByteArray(bytes, at, length));
    }
    return length;
  }

  private static BytesInput bytesOf(ByteOutput buffer) {
    return BytesInput.from(buffer.array(), 0, buffer.size());
  }
}
