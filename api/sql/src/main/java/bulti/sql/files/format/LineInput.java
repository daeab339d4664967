package bulti.sql.files.format;

import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Text to be parsed: files, or a dataset of strings. It lives on the driver. */
public interface LineInput {
  /** Makes records of a run of lines, each row as a copy of {@code blank}. */
  @FunctionalInterface
  interface LineParser extends Serializable {
    Iterator<?> parse(Lines lines, @Nullable Object[] blank);
  }

  PlanNode read(LineParser parser);

  boolean isFiles();

  /** A dataset's strings, for rows of this width. */
  static LineInput of(ApiCall call, PlanNode strings, int width) {
    return new LineInput() {
      @Override
      public PlanNode read(LineParser parser) {
        return parsed(call, strings, width, parser);
      }

      @Override
      public boolean isFiles() {
        return false;
      }
    };
  }

  private static PlanNode parsed(ApiCall call, PlanNode strings, int width, LineParser parser) {
    return call.perPartition(
        strings,
        false,
        (partition, inputs, scope) ->
            parser.parse(new DatasetLines(inputs.open(0), partition), new Object[width]));
  }
}
