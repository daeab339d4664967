package bulti.core.plan;

import java.io.Serializable;
import java.util.List;

/** Says what one partition reads. It travels with the task, so it stays small. */
public interface Split extends Serializable {
  /** The hosts that hold the data, best first. */
  default List<String> hosts() {
    return List.of();
  }
}
