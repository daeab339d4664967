package bulti.executor.arrange;

import bulti.core.bytes.Codec;
import bulti.core.function.Cursor;
import bulti.core.plan.Arrangement;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.KeyResults;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Combines a partition's values by key. */
public final class Combining {
  private Combining() {}

  /** Reads the whole input, and returns a pair for each key. */
  public static Iterator<@Nullable Object> of(
      Workspace workspace, Arrangement.Combined combined, PairInput input) {
    Codec codec = workspace.codecs().newCodec();
    EncodedKey key = new EncodedKey(codec);
    Arrangement.Combined functions =
        combined.mapSide() && input instanceof PairInput.Stored
            ? new Arrangement.Combined(null, combined.merge(), combined.merge(), false)
            : combined;
    KeyResults results;
    if (input instanceof PairInput.Live live) {
      Combiner combiner = new Combiner(workspace, functions, key, codec, value -> value);
      live.pairs()
          .forEachRemaining(
              record -> {
                Tuple2<?, ?> pair = PairInput.pair(record);
                key.setOriginal(pair._1());
                combiner.add(pair._2());
              });
      results = combiner.finish();
    } else {
      var combiner = new DeferringCombiner(workspace, functions, key, codec, value -> value);
      combiner.addAll(((PairInput.Stored) input).reader());
      results = combiner.finish();
    }
    return new Cursor() {
      @Override
      protected Object advance() {
        return results.next() ? new Tuple2<>(key.decode(), results.value()) : END;
      }
    };
  }
}
