package bulti.core.codec;

import java.io.Serializable;

/**
 * A long text that many records hold, such as a schema, and that a {@link TextTable} abbreviates.
 * Its name and field are part of the checkpoint format.
 */
public record RepeatedText(String text) implements Serializable {}
