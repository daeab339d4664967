package bulti.core.codec;

import java.io.Serializable;
import java.util.Objects;

/**
 * What a Java stream holds in place of the objects that it cannot write, or not well. The names and
 * fields of these records are part of the formats of checkpoints and object files.
 */
public final class JavaStandIns {
  private record Described(Class<?> type, Object description) implements Serializable {
    private Object readResolve() {
      return Objects.requireNonNull(Surrogates.find(type)).rebuild(description);
    }
  }

  private record TextNumber(int number) implements Serializable {}

  private JavaStandIns() {}

  /**
   * For a stream that stands alone. What is {@code Serializable} stays, for any program to read.
   */
  public static Object forUnserializable(Object part) {
    return part instanceof Serializable ? part : describe(part);
  }

  static Object substitute(Object part, TextTable texts) {
    if (part instanceof RepeatedText text) {
      int number = texts.numberOf(text);
      return number == TextTable.UNKNOWN ? text : new TextNumber(number);
    }
    return describe(part);
  }

  static Object resolve(Object read, TextTable texts) {
    if (read instanceof RepeatedText text) {
      texts.learn(text);
    }
    return read instanceof TextNumber number ? texts.textOf(number.number()) : read;
  }

  private static Object describe(Object part) {
    Surrogate surrogate = Surrogates.find(part.getClass());
    return surrogate == null
        ? WritableMethods.serializable(part)
        : new Described(part.getClass(), surrogate.describe(part));
  }
}
