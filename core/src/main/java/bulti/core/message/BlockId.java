package bulti.core.message;

import java.io.Serializable;

/** One partition of one dataset. */
public record BlockId(int dataset, int partition) implements Serializable {}
