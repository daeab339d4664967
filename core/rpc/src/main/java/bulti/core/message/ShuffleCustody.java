package bulti.core.message;

import java.io.Serializable;

/**
 * Who answers for the shuffle files that some executor wrote: that executor, or once it is gone,
 * the one on its host that took them over.
 *
 * @param changing whether the files are being taken from the holder just now, so that the question
 *     is worth asking again in a moment
 */
public record ShuffleCustody(ExecutorAddress holder, boolean changing) implements Serializable {}
