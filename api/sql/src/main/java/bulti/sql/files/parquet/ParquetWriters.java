package bulti.sql.files.parquet;

import bulti.io.store.Store;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.RowWriter;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.TypeJson;
import com.google.common.io.CountingOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes rows as Parquet, with the footer that Spark would give them. */
final class ParquetWriters implements RowWriter.Factory {
  private static final long serialVersionUID = 1;

  /** The release whose layout and calendar the files follow. */
  private static final String SPARK_RELEASE = "4.2.1";

  /** Each column that is being written holds a dictionary and a page. */
  private static final int MOST_OPEN_COLUMNS = 512;

  private static final int ROWS_BETWEEN_CHECKS = 64;
  private static final String CODECS = "none, snappy, gzip, zstd, lz4 or lz4_raw";

  private final SqlStruct schema;
  private final ParquetLayout layout;
  private final Calendars calendars;
  private final CompressionCodecName codec;
  private final long groupBytes;
  private final int pageBytes;
  private final boolean hasDictionaries;

  ParquetWriters(Store store, FormatOptions options, SqlStruct schema) {
    for (String key : List.of("parquet.crypto.factory.class", "parquet.encryption.column.keys")) {
      if (!store.option(key, "").isEmpty()) {
        throw SqlException.unsupported("Encrypted Parquet, which " + key + " asks for,");
      }
    }
    this.schema = schema;
    this.layout = ParquetLayout.of(options.settings());
    this.calendars = Calendars.forWriting(options.settings());
    String named = options.find("compression", "parquet.compression");
    this.codec = codec(named == null ? options.settings().get(FileSettings.PARQUET_CODEC) : named);
    this.groupBytes = size(store, options, "parquet.block.size", 128 << 20);
    this.pageBytes = Math.toIntExact(size(store, options, "parquet.page.size", 1 << 20));
    String dictionary = "parquet.enable.dictionary";
    this.hasDictionaries =
        options.flag(dictionary, Boolean.parseBoolean(store.option(dictionary, "true")));
  }

  @Override
  public String extension() {
    return codec.getExtension() + ".parquet";
  }

  @Override
  public int mostOpenFiles() {
    int affordable = MOST_OPEN_COLUMNS / layout.message(schema).getColumns().size();
    return Math.max(1, Math.min(affordable, RowWriter.Factory.super.mostOpenFiles()));
  }

  @Override
  public RowWriter open(OutputStream file) throws IOException {
    return new Writing(file);
  }

  private static long size(Store store, FormatOptions options, String key, long fallback) {
    return options.number(key, Long.parseLong(store.option(key, Long.toString(fallback)).strip()));
  }

  private static CompressionCodecName codec(String word) {
    return switch (word.strip().toLowerCase(Locale.ROOT)) {
      case "none", "uncompressed" -> CompressionCodecName.UNCOMPRESSED;
      case "snappy" -> CompressionCodecName.SNAPPY;
      case "gzip" -> CompressionCodecName.GZIP;
      case "zstd" -> CompressionCodecName.ZSTD;
      case "lz4" -> CompressionCodecName.LZ4;
      case "lz4_raw" -> CompressionCodecName.LZ4_RAW;
      default -> throw FormatOptions.invalid("compression", word, CODECS);
    };
  }

  private final class Writing implements RowWriter {
    private final MessageType message = layout.message(schema);
    private final PageCodecs codecs = new PageCodecs();
    private final ParquetProperties properties = ParquetProperties.builder().build();
    private final ParquetFileWriter file;
    private @Nullable RowGroup group;

    Writing(OutputStream out) throws IOException {
      file =
          new ParquetFileWriter(
              new Opened(out),
              message,
              ParquetFileWriter.Mode.CREATE,
              groupBytes,
              0,
              null,
              properties);
      file.start();
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
      if (group == null) {
        group = new RowGroup();
      }
      group.shredding.write(row);
      if (++group.rows % ROWS_BETWEEN_CHECKS == 0 && group.sum(ColumnEncoder::size) >= groupBytes) {
        flush();
      }
    }

    @Override
    public long bufferedBytes() {
      return group == null ? 0 : group.sum(ColumnEncoder::footprint);
    }

    @Override
    public void flush() throws IOException {
      if (group != null) {
        file.startBlock(group.rows);
        for (ColumnEncoder column : group.shredding.columns()) {
          column.finish();
        }
        group.pages.flushToFileWriter(file);
        file.endBlock();
        group = null;
      }
    }

    @Override
    public void close() throws IOException {
      flush();
      file.end(
          Map.of(
              Calendars.SPARK_VERSION,
              SPARK_RELEASE,
              ParquetTypes.SPARK_SCHEMA,
              TypeJson.write(schema)));
      codecs.release();
    }

    private final class RowGroup {
      final ColumnChunkPageWriteStore pages =
          new ColumnChunkPageWriteStore(
              codecs.getCompressor(codec),
              message,
              properties.getAllocator(),
              properties.getColumnIndexTruncateLength(),
              true);
      final Shredding shredding =
          new Shredding(
              schema,
              message,
              calendars,
              (column, encoding) ->
                  new ColumnEncoder(
                      column, encoding, pages.getPageWriter(column), pageBytes, hasDictionaries));
      long rows;

      long sum(ToLongFunction<ColumnEncoder> size) {
        long sum = 0;
        for (ColumnEncoder column : shredding.columns()) {
          sum += size.applyAsLong(column);
        }
        return sum;
      }
    }
  }

  /** A file that has been created already. */
  private record Opened(OutputStream file) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      CountingOutputStream counted =
          new CountingOutputStream(new BufferedOutputStream(file, 64 << 10));
      return new DelegatingPositionOutputStream(counted) {
        @Override
        public long getPos() {
          return counted.getCount();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
