package bulti.driver.stage;

import java.util.List;

/** The stages of one job. Whoever holds the graph keeps its datasets and shuffles alive. */
public final class StageGraph {
  private final StageSpec result;
  private final List<StageSpec> shuffles;
  final List<ShuffleLease> packedHere;

  @SuppressWarnings("UnusedVariable") // Being reachable is its whole job.
  private final Object anchor;

  StageGraph(
      StageSpec result, List<StageSpec> shuffles, List<ShuffleLease> packedHere, Object anchor) {
    this.result = result;
    this.shuffles = shuffles;
    this.packedHere = packedHere;
    this.anchor = anchor;
  }

  public StageSpec result() {
    return result;
  }

  /** Every stage upstream of the result, each after those that it reads. */
  public List<StageSpec> shuffles() {
    return shuffles;
  }
}
