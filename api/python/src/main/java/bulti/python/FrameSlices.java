package bulti.python;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A collection that Python has cut into partitions and pickled. Each travels with its task. */
final class FrameSlices implements Source {
  private static final long serialVersionUID = 1;

  private final transient List<FrameSlice> slices = new ArrayList<>();

  /** A partition for each list of frames. */
  FrameSlices(List<?> partitions) {
    for (Object frames : partitions) {
      slices.add(new FrameSlice(Request.listOf(frames).toArray(new byte[0][])));
    }
  }

  @Override
  public List<? extends Split> splits() {
    return slices;
  }

  @Override
  public boolean isShareable() {
    return true;
  }

  @Override
  public Iterator<byte[]> read(Split split, TaskScope scope) {
    return Arrays.asList(((FrameSlice) split).frames).iterator();
  }

  private static final class FrameSlice implements Split {
    private static final long serialVersionUID = 1;

    final byte[][] frames;

    FrameSlice(byte[][] frames) {
      this.frames = frames;
    }
  }
}
