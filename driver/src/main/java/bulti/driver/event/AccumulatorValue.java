package bulti.driver.event;

/** What a task or a stage added to a named accumulator, as text. */
public record AccumulatorValue(long id, String name, String value) {}
