package bulti.executor.shuffle;

import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Codec;
import bulti.core.key.Keys;
import bulti.executor.table.UnstableHashException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds some keys' hashes against the driver's. A reducer checks every key that it gets, but keys
 * that two JVMs send to two different reducers would never meet there.
 */
public final class HashWitness {
  /** The questions that one executor may put to the driver for one stage. */
  private static final int QUESTIONS = 48;

  private final ToIntFunction<byte[]> driversHash;
  private final AtomicInteger asked = new AtomicInteger();

  public HashWitness(ToIntFunction<byte[]> driversHash) {
    this.driversHash = driversHash;
  }

  /** Checks the 1st, 2nd, 4th, 8th… key of a task, and a key of a class not seen before. */
  final class Sampler {
    private final Codec codec;
    private final Set<Class<?>> classes = new HashSet<>();
    private @Nullable Class<?> lastClass;
    private long seen;

    Sampler(Codec codec) {
      this.codec = codec;
    }

    void see(Object key) {
      if (Long.bitCount(++seen) == 1 || key.getClass() != lastClass) {
        lastClass = key.getClass();
        if (classes.add(lastClass) || (Long.bitCount(seen) == 1 && mayAsk())) {
          check(key);
        }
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
