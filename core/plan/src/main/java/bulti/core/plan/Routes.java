package bulti.core.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Which partitions of its parents each partition of a dataset reads, shuffles aside. */
public interface Routes extends Serializable {
  int partitions();

  List<Slice> inputs(int partition);

  /** One partition of the parent at this index. */
  record Slice(int parent, int partition) implements Serializable {}

  /** Each partition reads the one with its number from each of these parents. */
  record Aligned(int partitions, List<Integer> parents) implements Routes {
    @Override
    public List<Slice> inputs(int partition) {
      List<Slice> slices = new ArrayList<>(parents.size());
      for (int parent : parents) {
        slices.add(new Slice(parent, partition));
      }
      return slices;
    }
  }
}
