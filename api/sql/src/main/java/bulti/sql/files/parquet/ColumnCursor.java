package bulti.sql.files.parquet;

import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one column in a row group: each a value or a null, with its two levels. They are
 * decoded in batches, and a dictionary's values only once.
 */
final class ColumnCursor {
  private static final int BATCH = 256;
  private static final Levels ALL_ZERO = (into, count) -> {};

  private final ColumnDescriptor column;
  private final PrimitiveTypeName physical;
  private final boolean isText;
  private final boolean isBytes;
  private final Conversion conversion;

  private final int[] repetitions = new int[BATCH];
  private final int[] definitions = new int[BATCH];
  private final int[] ids = new int[BATCH];
  private @Nullable Object[] values = new Object[0];
  private int position;
  private int size;

  private @Nullable PageReader pages;
  private Object[] dictionary = new Object[0];
  private int leftInPage;
  private Levels repetition = ALL_ZERO;
  private Levels definition = ALL_ZERO;

  // The page's values: plain, or numbers in the dictionary, or in an encoding of the library's.
  private ByteBuffer plain = ByteBuffer.allocate(0);
  private @Nullable Runs idRuns;
  private @Nullable ValuesReader encoded;

  /** Reads a page's next levels. */
  @FunctionalInterface
  private interface Levels {
    void read(int[] into, int count);
  }

  ColumnCursor(ColumnDescriptor column, SqlType wanted, Conversion conversion) {
    this.column = column;
    this.physical = column.getPrimitiveType().getPrimitiveTypeName();
    this.isText = wanted == Primitive.STRING;
    this.isBytes = wanted == Primitive.BINARY;
    this.conversion = conversion;
  }

  ColumnDescriptor column() {
    return column;
  }

  void start(PageReadStore group) throws IOException {
    pages = group.getPageReader(column);
    DictionaryPage page = pages.readDictionaryPage();
    if (page != null) {
      plain = PageCodecs.bufferOf(page.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
      dictionary = new Object[page.getDictionarySize()];
      Arrays.setAll(dictionary, unused -> conversion.apply(readPlain()));
    }
    leftInPage = 0;
    position = 0;
    size = 0;
  }

  /** The next entry's repetition level; 0, as at the start of a row, if there is none. */
  int repetition() throws IOException {
    return position < size || fill() ? repetitions[position] : 0;
  }

  int definition() throws IOException {
    requireEntry();
    return definitions[position];
  }

  /** Takes the next entry. */
  @Nullable Object next() throws IOException {
    requireEntry();
    return values[position++];
  }

  private void requireEntry() throws IOException {
    if (position == size && !fill()) {
      throw new IOException("The column " + String.join(".", column.getPath()) + " ends too early");
    }
  }

  private boolean fill() throws IOException {
    while (leftInPage == 0) {
      DataPage page = Objects.requireNonNull(pages).readPage();
      if (page == null) {
        return false;
      }
      open(page);
    }
    size = Math.min(BATCH, leftInPage);
    leftInPage -= size;
    position = 0;
    // An array that is young itself takes references at less cost to the collector.
    values = new Object[size];
    repetition.read(repetitions, size);
    definition.read(definitions, size);
    int present = column.getMaxDefinitionLevel();
    if (idRuns != null) {
      lookUp(idRuns, present);
      return true;
    }
    for (int i = 0; i < size; i++) {
      if (definitions[i] == present) {
        Object stored = encoded == null ? readPlain() : readEncoded(encoded);
        values[i] = conversion == StoredValues.AS_STORED ? stored : conversion.apply(stored);
      }
    }
    return true;
  }

  private void lookUp(Runs runs, int present) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      count += definitions[i] == present ? 1 : 0;
    }
    runs.read(ids, count);
    for (int i = 0, taken = 0; i < size; i++) {
      if (definitions[i] == present) {
        Object value = dictionary[ids[taken++]];
        values[i] = isBytes ? ((byte[]) value).clone() : value;
      }
    }
  }

  private Object readPlain() {
    return switch (physical) {
      case INT32 -> plain.getInt();
      case INT64 -> plain.getLong();
      case FLOAT -> plain.getFloat();
      case DOUBLE -> plain.getDouble();
      case BINARY -> readBytes(plain.getInt());
      case INT96 -> readBytes(StoredValues.INT96_BYTES);
      case FIXED_LEN_BYTE_ARRAY -> readBytes(column.getPrimitiveType().getTypeLength());
      case BOOLEAN -> throw new ParquetDecodingException("Booleans have no dictionary");
    };
  }

  private Object readBytes(int length) {
    int from = plain.arrayOffset() + plain.position();
    plain.position(plain.position() + length);
    return isText
        ? new String(plain.array(), from, length, StandardCharsets.UTF_8)
        : Arrays.copyOfRange(plain.array(), from, from + length);
  }

  private Object readEncoded(ValuesReader in) {
    return switch (physical) {
      case BOOLEAN -> in.readBoolean();
      case INT32 -> in.readInteger();
      case INT64 -> in.readLong();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case BINARY, INT96, FIXED_LEN_BYTE_ARRAY ->
          isText ? in.readBytes().toStringUsingUTF8() : in.readBytes().copy().getBytes();
    };
  }

  private void open(DataPage page) throws IOException {
    leftInPage = page.getValueCount();
    if (page instanceof DataPageV1 first) {
      ByteBufferInputStream in = first.getBytes().toInputStream();
      repetition =
          levels(
              first.getRlEncoding(),
              ValuesType.REPETITION_LEVEL,
              column.getMaxRepetitionLevel(),
              in);
      definition =
          levels(
              first.getDlEncoding(),
              ValuesType.DEFINITION_LEVEL,
              column.getMaxDefinitionLevel(),
              in);
      openValues(first.getValueEncoding(), in);
    } else {
      DataPageV2 second = (DataPageV2) page;
      repetition =
          runs(PageCodecs.bufferOf(second.getRepetitionLevels()), column.getMaxRepetitionLevel());
      definition =
          runs(PageCodecs.bufferOf(second.getDefinitionLevels()), column.getMaxDefinitionLevel());
      openValues(second.getDataEncoding(), second.getData().toInputStream());
    }
  }

  private Levels levels(Encoding encoding, ValuesType kind, int greatest, ByteBufferInputStream in)
      throws IOException {
    if (greatest == 0) {
      return ALL_ZERO;
    } else if (encoding == Encoding.RLE) {
      return runs(in.slice(BytesUtils.readIntLittleEndian(in)), greatest);
    }
    ValuesReader levels = encoding.getValuesReader(column, kind);
    levels.initFromPage(leftInPage, in);
    return (into, count) -> {
      for (int i = 0; i < count; i++) {
        into[i] = levels.readInteger();
      }
    };
  }

  private void openValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
    idRuns = null;
    encoded = null;
    if (in.available() == 0) {
      plain = ByteBuffer.allocate(0); // The page has only nulls.
    } else if (encoding.usesDictionary()) {
      int width = in.read();
      idRuns = new Runs(in.slice(in.available()), width);
    } else if (encoding == Encoding.PLAIN && physical != PrimitiveTypeName.BOOLEAN) {
      plain = in.slice(in.available()).order(ByteOrder.LITTLE_ENDIAN);
    } else {
      encoded = encoding.getValuesReader(column, ValuesType.VALUES);
      encoded.initFromPage(leftInPage, in);
    }
  }

  private static Levels runs(ByteBuffer in, int greatest) {
    return greatest == 0 ? ALL_ZERO : new Runs(in, Runs.width(greatest))::read;
  }
}
