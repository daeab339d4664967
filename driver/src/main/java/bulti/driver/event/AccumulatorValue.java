package bulti.driver.event;

/**
 * What a task or a stage added to a named accumulator, as text.
 *
 * @param total what the stage's tasks have added so far
 */
public record AccumulatorValue(long id, String name, String value, String total) {
  public AccumulatorValue(long id, String name, String total) {
    this(id, name, total, total);
  }
}
