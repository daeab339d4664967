package bulti.sql.files.format;

import com.google.common.primitives.Doubles;
import java.io.Serializable;
import java.util.SplittableRandom;

/**
 * The records from which a schema is inferred: those at the start of each file, and a share of the
 * rest. They are chosen by their text, so that splits play no part.
 */
public record Sample(double ratio) implements Serializable {
  private static final int FIRST_LINES = 1000;

  public static Sample of(FormatOptions options) {
    String given = options.text("samplingRatio", "1");
    Double ratio = Doubles.tryParse(given.strip());
    if (ratio == null || ratio.isNaN() || ratio <= 0) {
      throw FormatOptions.invalid("samplingRatio", given, "a number above 0");
    }
    return new Sample(ratio);
  }

  /** Whether it holds this record, with which the lines so far end. */
  public boolean holds(Lines lines, String record) {
    return ratio >= 1
        || lines.isAmongFirst(FIRST_LINES)
        || new SplittableRandom(record.hashCode()).nextDouble() < ratio;
  }
}
