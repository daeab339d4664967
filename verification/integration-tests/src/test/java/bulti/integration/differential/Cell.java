package bulti.integration.differential;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;

/** The mutable value of every pair in a random program. */
final class Cell implements Serializable {
  private static final long serialVersionUID = 1;

  long amount;

  /** In every third cell these are one object, which must survive every path. */
  long[] left;

  long[] right;

  /** Something that no step changes, and that many cells may share. */
  Object extra;

  Cell(long amount, Object extra) {
    this.amount = amount;
    this.left = new long[] {amount % 5};
    this.right = amount % 3 == 0 ? left : left.clone();
    this.extra = extra;
  }

  Cell(long amount) {
    this(amount, null);
  }

  Cell copy() {
    Cell copy = new Cell(0);
    copy.become(this);
    return copy;
  }

  void become(Cell other) {
    amount = other.amount;
    left = other.left.clone();
    right = other.left == other.right ? left : other.right.clone();
    extra = other.extra;
  }

  /** Everything about the cell that a program could see. */
  long digest() {
    long parts = 4 * left[0] + 2 * right[0] + (left == right ? 1 : 0);
    return mix(mix(amount) + parts) + String.valueOf(extra).hashCode();
  }

  static long mix(long number) {
    long mixed = (number + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /** One of several kinds of object. Its text is the same whether or not it is {@code tame}. */
  static Object extra(int kind, int number, boolean tame) {
    List<Integer> numbers = List.of(number % 7, number % 11, 20);
    return switch (kind % 7) {
      case 0 -> null;
      case 1 -> "é\ud800" + number;
      case 2 -> BigDecimal.valueOf(number, 2);
      case 3 -> tame ? new ArrayList<>(numbers) : numbers;
      case 4 -> {
        TreeSet<Integer> descending = new TreeSet<>(Collections.reverseOrder());
        descending.addAll(numbers);
        yield descending;
      }
      case 5 -> tame ? "n" + number : new SelfWritten(number);
      default -> extra(number % 6, number, tame);
    };
  }

  /** Arrives empty unless its own methods run, which Spark's Kryo passes over. */
  private static final class SelfWritten implements Serializable {
    private static final long serialVersionUID = 1;

    private transient int number;

    SelfWritten(int number) {
      this.number = number;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(number);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      number = in.readInt();
    }

    @Override
    public String toString() {
      return "n" + number;
    }
  }
}
