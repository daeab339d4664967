package bulti.core.message;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One partition of one dataset. */
public record BlockId(int dataset, int partition) implements Serializable {
  // Written out because a record's own methods are slow until compiled, and every task uses these.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockId that && dataset == that.dataset && partition == that.partition;
  }

  @Override
  public int hashCode() {
    return 1_000_003 * dataset + partition;
  }
}
