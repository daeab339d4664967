package bulti.io.commit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that one output gives its partitions' files, which differ only in a number and in how
 * they are compressed: {@code part-00000}, {@code part-00001.gz}, or {@code errors-r-00000.avro}.
 */
record PartSeries(String stem, String ending) {
  /** That of Bulti's own formats. */
  static final PartSeries PLAIN = new PartSeries("part-", "");

  private static final Pattern NAME = Pattern.compile("(.*part-|.+-[mr]-)(\\d{5,9})(\\D.*|)");
  private static final Pattern COMPRESSION =
      Pattern.compile("\\.(gz|bz2|deflate|snappy|lz4|zstd?|lzo|lzo_deflate|br|xz)(?=\\.|$)");

  /** The series and number of a file, or null if Hadoop names no partition's file like this. */
  static @Nullable Member parse(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return null;
    }
    String ending = COMPRESSION.matcher(parts.group(3)).replaceAll("");
    return new Member(new PartSeries(parts.group(1), ending), Integer.parseInt(parts.group(2)));
  }

  record Member(PartSeries series, int number) {}
}
