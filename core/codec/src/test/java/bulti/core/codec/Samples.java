package bulti.core.codec;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.function.Supplier;

/** Classes that use each part of Java serialization. */
@SuppressWarnings({"UnusedVariable", "UnusedMethod", "ArrayRecordComponent"})
final class Samples {
  private Samples() {}

  enum Suit {
    CLUBS,
    HEARTS {
      @Override
      public String toString() {
        return "hearts";
      }
    }
  }

  interface Task extends Supplier<Object>, Serializable {}

  static class Primitives implements Serializable {
    boolean flag;
    byte tiny;
    char letter;
    short small;
    int whole;
    long large;
    float single;
    double fraction;
    String text;
    Suit suit;
    Float boxed;
    transient int forgotten = 7;

    Primitives(long bits, String text) {
      flag = bits < 0;
      tiny = (byte) bits;
      letter = (char) (bits >> 3);
      small = (short) (bits >> 5);
      whole = (int) (bits >> 7);
      large = bits;
      single = Float.intBitsToFloat(whole);
      fraction = Double.longBitsToDouble(bits);
      this.text = text;
      suit = flag ? Suit.HEARTS : Suit.CLUBS;
      boxed = flag ? null : single;
    }
  }

  static final class Derived extends Primitives {
    final Object part;

    @SuppressWarnings("HidingField")
    int whole = 42;

    Derived(long bits, Object part) {
      super(bits, null);
      this.part = part;
    }
  }

  static class Unserializable {
    String origin = "constructor";
  }

  static final class Heir extends Unserializable implements Serializable {
    Object part;

    Heir(Object part) {
      origin = "heir";
      this.part = part;
    }
  }

  static final class Node implements Serializable {
    Object left;
    Node next;

    Node(Object left, Node next) {
      this.left = left;
      this.next = next;
    }
  }

  static final class Hooked implements Serializable {
    transient Object part;

    Hooked(Object part) {
      this.part = part;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeUTF("marker");
      out.writeObject(part);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      part = new Object[] {in.readUTF(), in.readObject()};
    }
  }

  static final class External implements Externalizable {
    Object part;
    int extra;

    public External() {}

    External(Object part) {
      this.part = part;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(part);
      out.writeInt(9);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      part = in.readObject();
      extra = in.readInt();
    }
  }

  static final class Selective implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("kept", Object.class)
    };

    Object kept;
    String dropped = "dropped";

    Selective(Object kept) {
      this.kept = kept;
    }
  }

  /** Travels as a {@link StandIn}. */
  static final class Replaced implements Serializable {
    final Object part;
    final int journeys;

    Replaced(Object part, int journeys) {
      this.part = part;
      this.journeys = journeys;
    }

    private Object writeReplace() {
      return new StandIn(part, journeys);
    }
  }

  record StandIn(Object part, int journeys) implements Serializable {
    private Object readResolve() {
      return new Replaced(part, journeys + 1);
    }
  }

  /** Replaces itself with itself, or with another of its class. */
  static final class Aging implements Serializable {
    final Object part;
    final int age;

    Aging(Object part, int age) {
      this.part = part;
      this.age = age;
    }

    private Object writeReplace() {
      return age % 2 == 0 ? this : new Aging(part, age + 2);
    }
  }

  static final class Single implements Serializable {
    static final Single INSTANCE = new Single();

    private Object readResolve() {
      return INSTANCE;
    }
  }

  record Card(Suit suit, int rank, String name, double weight, char mark) implements Serializable {}

  /** Its constructor shows how often it ran. */
  record Counted(Object part, long constructions) implements Serializable {
    Counted {
      constructions++;
    }
  }
}
