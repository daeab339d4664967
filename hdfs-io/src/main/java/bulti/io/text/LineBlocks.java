package bulti.io.text;

import org.jspecify.annotations.Nullable;

/** A reader of lines that can also hand over many at once, with no string made for each. */
public interface LineBlocks {
  /**
   * The prefix, and then the next lines with line feeds between them, in at most so many bytes.
   * Null if the next lines are not at hand, are not ASCII, or end in another way.
   */
  byte @Nullable [] nextBlock(byte[] prefix, int most);
}
