package bulti.executor.table;

import bulti.executor.memory.Reservation;

/** Numbers a few keys, and finds their numbers again. */
public final class KeyIndex {
  private final KeyTable table;

  public KeyIndex(Reservation memory) {
    this.table = new KeyTable(memory);
  }

  /** Gives the next number to a key that has none yet. */
  public void add(EncodedKey key) {
    table.claim(key);
  }

  public int size() {
    return table.size();
  }

  /** The key's number, or -1. */
  public int numberOf(EncodedKey key) {
    return table.size() == 0 ? -1 : table.find(key);
  }
}
