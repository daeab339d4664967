package bulti.python.worker;

import bulti.core.task.AccumulatorUpdate;
import java.util.ArrayList;
import java.util.List;

/** What an attempt added to Python's accumulators, as pickles that only the script can add up. */
public final class PythonUpdates implements AccumulatorUpdate {
  private static final long serialVersionUID = 1;

  private final long accumulator;
  private List<byte[]> pickles;

  public PythonUpdates(long accumulator, List<byte[]> pickles) {
    this.accumulator = accumulator;
    this.pickles = new ArrayList<>(pickles);
  }

  public List<byte[]> pickles() {
    return pickles;
  }

  @Override
  public long accumulatorId() {
    return accumulator;
  }

  @Override
  public AccumulatorUpdate emptied() {
    return new PythonUpdates(accumulator, List.of());
  }

  @Override
  public void exchange(AccumulatorUpdate other) {
    PythonUpdates updates = (PythonUpdates) other;
    List<byte[]> own = pickles;
    pickles = updates.pickles;
    updates.pickles = own;
  }
}
