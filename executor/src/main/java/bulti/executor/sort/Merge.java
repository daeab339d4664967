package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.executor.records.PairReader;
import bulti.executor.records.Spill;
import bulti.executor.records.StoredPair;
import bulti.executor.records.WholePairs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through several sorted runs as one. Of equal keys, the earlier run's comes first. The runs
 * play a knockout by their keys' prefixes, and a key is decoded only if those leave a match open.
 */
final class Merge {
  private final KeyKind kind;
  private final KeyOrder order;
  private final Codec codec;
  private final ByteInput in = new ByteInput();
  private final Head[] heads;

  /** Each run's prefix, made signed. A run that has ended has the greatest. */
  private final long[] prefixes;

  /** The run that lost at each node of a heap-shaped tree, whose leaves would follow it. */
  private final int[] losers;

  private int winner = -1;

  /** Merges one or more runs, all of whose keys {@code kind} covers. */
  Merge(List<Spill> runs, KeyKind kind, KeyOrder order, Codec codec) {
    this.kind = kind;
    this.order = order;
    this.codec = codec;
    this.heads = new Head[runs.size()];
    this.prefixes = new long[heads.length];
    this.losers = new int[heads.length];
    for (int run = 0; run < heads.length; run++) {
      heads[run] = new Head(runs.get(run));
      advance(run);
    }
  }

  /** Moves to the next pair, and says whether there was one. Runs are deleted as they end. */
  boolean next() {
    if (winner < 0) {
      winner = play(1);
    } else if (!heads[winner].ended) {
      advance(winner);
      winner = replay(winner);
    }
    return !heads[winner].ended;
  }

  StoredPair pair() {
    return heads[winner].reader.pair();
  }

  Object decodedPair() {
    Head head = heads[winner];
    return head.decoded ? WholePairs.read(pair(), head.key, codec) : WholePairs.read(pair(), codec);
  }

  /** Plays all matches below this node, and returns their winner. */
  private int play(int node) {
    if (node >= heads.length) {
      return node - heads.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean leftWins = beats(left, right);
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  /** Plays the matches on the way from this run to the root. */
  private int replay(int run) {
    int best = run;
    for (int node = (run + heads.length) >>> 1; node > 0; node >>>= 1) {
      int other = losers[node];
      int swap = beats(other, best) ? other ^ best : 0;
      losers[node] = other ^ swap;
      best ^= swap;
    }
    return best;
  }

  private boolean beats(int run, int other) {
    return prefixes[run] == prefixes[other] ? winsTie(run, other) : prefixes[run] < prefixes[other];
  }

  private boolean winsTie(int run, int other) {
    if (heads[run].ended || heads[other].ended) {
      return heads[other].ended;
    }
    if (kind != KeyKind.OBJECT && kind.isComplete(order.orient(prefixes[run] ^ Long.MIN_VALUE))) {
      return run < other;
    }
    int byKey = order.compare(key(heads[run]), key(heads[other]));
    return byKey != 0 ? byKey < 0 : run < other;
  }

  private @Nullable Object key(Head head) {
    if (!head.decoded) {
      head.key = head.reader.pair().key(codec);
      head.decoded = true;
    }
    return head.key;
  }

  private void advance(int run) {
    Head head = heads[run];
    head.decoded = false;
    if (!head.reader.next()) {
      head.ended = true;
      prefixes[run] = Long.MAX_VALUE;
      head.run.close();
    } else if (kind != KeyKind.OBJECT) {
      StoredPair pair = head.reader.pair();
      in.reset(pair.bytes(), pair.keyAt(), pair.keyAt() + pair.keyLength());
      prefixes[run] = order.orient(kind.prefix(in, 0)) ^ Long.MIN_VALUE;
    }
  }

  private static final class Head {
    final Spill run;
    final PairReader reader;
    boolean ended;
    boolean decoded;
    @Nullable Object key;

    Head(Spill run) {
      this.run = run;
      this.reader = run.read(0);
    }
  }
}
