package bulti.python;

import bulti.core.function.Cursor;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import bulti.io.text.LineBlocks;
import bulti.python.wire.PlainPickles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lines in frames that Python splits with one call: a letter, then the lines with line feeds
 * between them.
 *
 * @param raw whether the lines were read as Latin-1, and Python gets the file's own bytes
 * @param delimited whether they end with a delimiter of the user's, and so may hold line feeds
 */
record TextFrames(Source lines, boolean raw, boolean delimited) implements Source {
  private static final int FRAME_CHARACTERS = 64 << 10;
  private static final String RAW_BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";

  @Override
  public List<? extends Split> splits() throws IOException {
    return lines.splits();
  }

  @Override
  public @Nullable Source excerpts(List<? extends Split> splits, long places) {
    Source some = lines.excerpts(splits, places);
    return some == null ? null : new TextFrames(some, raw, delimited);
  }

  @Override
  public Iterator<@Nullable Object> read(Split split, TaskScope scope) throws IOException {
    Iterator<? extends @Nullable Object> all = lines.read(split, scope);
    return new Cursor() {
      private boolean first = true;
      private boolean takesBlocks = !delimited;

      @Override
      protected Object advance() {
        if (!all.hasNext()) {
          return END;
        }
        String opening = (String) Objects.requireNonNull(all.next());
        if (raw && first && opening.startsWith(RAW_BYTE_ORDER_MARK)) {
          opening = opening.substring(RAW_BYTE_ORDER_MARK.length());
        }
        first = false;
        if (takesBlocks && all instanceof LineBlocks blocks) {
          byte[] block = blocks.nextBlock(frame(List.of(opening, "")), FRAME_CHARACTERS);
          if (block != null) {
            // Where other lines come often, a frame for each stretch between them would be tiny.
            takesBlocks = block.length > FRAME_CHARACTERS / 16;
            return block;
          }
        }
        takesBlocks = !delimited;
        List<String> some = new ArrayList<>(List.of(opening));
        for (long size = opening.length(); size < FRAME_CHARACTERS && all.hasNext(); ) {
          String line = (String) Objects.requireNonNull(all.next());
          some.add(line);
          size += line.length() + 1;
        }
        return frame(some);
      }
    };
  }

  private byte[] frame(List<String> some) {
    if (delimited) {
      return PlainPickles.of(
          raw
              ? some.stream().map(line -> line.getBytes(StandardCharsets.ISO_8859_1)).toList()
              : some);
    }
    return (raw ? "B" : "T")
        .concat(String.join("\n", some))
        .getBytes(raw ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
  }
}
