package bulti.core.plan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle that feeds a {@link Operator.ByKey} dataset from the parent at index {@code input}.
 */
public record ShuffleId(int dataset, int input) implements Serializable {
  // Written out because a record's own methods are slow until compiled, and every task uses these.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShuffleId that && dataset == that.dataset && input == that.input;
  }

  @Override
  public int hashCode() {
    return 1_000_003 * dataset + input;
  }
}
