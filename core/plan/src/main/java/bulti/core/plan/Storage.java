package bulti.core.plan;

import java.io.Serializable;

/** How a dataset's partitions are kept once computed. */
public record Storage(
    boolean disk, boolean memory, boolean offHeap, boolean deserialized, int replicas)
    implements Serializable {
  public static final Storage NONE = new Storage(false, false, false, false, 1);

  public boolean keeps() {
    return (disk || memory) && replicas > 0;
  }
}
