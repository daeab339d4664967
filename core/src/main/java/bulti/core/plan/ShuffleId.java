package bulti.core.plan;

import java.io.Serializable;

/**
 * The shuffle that feeds a {@link Operator.ByKey} dataset from the parent at index {@code input}.
 */
public record ShuffleId(int dataset, int input) implements Serializable {}
