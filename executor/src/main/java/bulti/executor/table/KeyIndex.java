package bulti.executor.table;

import bulti.executor.memory.ArrayPool;
import java.util.ArrayList;
import java.util.List;

/** Numbers a few keys, and finds their numbers again. */
public final class KeyIndex {
  private final KeyTable table;
  private final List<long[]> words = new ArrayList<>();

  public KeyIndex(ArrayPool pool) {
    this.table = new KeyTable(0, pool);
  }

  /** Gives the next number to a key that has none yet. */
  public void add(EncodedKey key) {
    int slot = ~table.claim(key);
    table.setValue(slot, words.size());
    words.add(new long[] {table.low(slot), table.high(slot)});
  }

  public int size() {
    return words.size();
  }

  /** The key's number, or -1. */
  public int numberOf(EncodedKey key) {
    int slot = words.isEmpty() ? -1 : table.find(key);
    return slot < 0 ? -1 : (int) table.value(slot);
  }

  public void load(int number, EncodedKey key) {
    table.load(words.get(number)[0], words.get(number)[1], key);
  }
}
