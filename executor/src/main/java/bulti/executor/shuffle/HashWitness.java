package bulti.executor.shuffle;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.key.Keys;
import bulti.executor.table.UnstableHashException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;

/**
 * Holds keys' hashes against the driver's: that of every key with a class or an enum constant that
 * is new in its place, and of a sample of the rest. A reducer checks every key that it gets, but
 * keys that two JVMs send to two different reducers would never meet there.
 */
public final class HashWitness {
  /** The samples that one executor may put to the driver for one stage. */
  private static final int QUESTIONS = 48;

  private final ToIntFunction<byte[]> driversHash;
  private final KeyVariety checked = new KeyVariety(0);
  private final AtomicInteger asked = new AtomicInteger();

  public HashWitness(ToIntFunction<byte[]> driversHash) {
    this.driversHash = driversHash;
  }

  /** Checks the 1st, 2nd, 4th, 8th… key of a task, and each that brings something new. */
  final class Sampler {
    private final Codec codec;
    private long seen;

    Sampler(Codec codec) {
      this.codec = codec;
    }

    void see(Object key) {
      if (!checked.covers(key)) {
        check(key);
        checked.add(key);
      } else if (Long.bitCount(++seen) == 1 && mayAsk()) {
        check(key);
      }
    }

    private boolean mayAsk() {
      return asked.get() < QUESTIONS && asked.incrementAndGet() <= QUESTIONS;
    }

    private void check(Object key) {
      ByteOutput out = new ByteOutput(64);
      codec.write(key, out);
      if (driversHash.applyAsInt(out.toArray()) != Keys.hash(key)) {
        throw new UnstableHashException(key);
      }
    }
  }
}
