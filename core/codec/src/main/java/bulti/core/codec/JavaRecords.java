package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.closure.ExplainingOutput;
import bulti.core.closure.ResolvingInput;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization of one record after another, for one thread, with a number in place of each
 * class's description. The streams last until a record fails.
 */
final class JavaRecords implements GeneralFormat {
  private final NumberedClasses classes;
  private @Nullable Output output;
  private @Nullable Input input;

  JavaRecords(NumberedClasses classes) {
    this.classes = classes;
  }

  @Override
  public boolean write(Object record, ByteOutput out) throws IOException {
    Output stream = output != null ? output : new Output(new OutputBridge(out));
    output = null;
    stream.bridge.redirect(out);
    stream.reset();
    stream.writeGraph(record);
    stream.flush();
    output = stream;
    // The stream does not show its tables, and few records come this way.
    return true;
  }

  @Override
  public @Nullable Object read(byte[] bytes, int from, int count) throws IOException {
    Input stream = input != null ? input : new Input(new InputBridge());
    input = null;
    stream.bridge.redirect(bytes, from, count);
    Object record = stream.readGraph();
    input = stream;
    return record;
  }

  private int numberOf(ObjectStreamClass description) {
    int layout = 0;
    for (ObjectStreamField field : description.getFields()) {
      layout = 31 * (31 * layout + field.getName().hashCode()) + field.getTypeCode();
    }
    return classes.numberOf(description.forClass(), NumberedClasses.DESCRIPTOR, layout);
  }

  private final class Output extends ExplainingOutput {
    final OutputBridge bridge;
    private final Map<Class<?>, Integer> numbers = new HashMap<>();

    Output(OutputBridge bridge) throws IOException {
      super(bridge);
      this.bridge = bridge;
    }

    @Override
    protected void writeStreamHeader() {}

    @Override
    protected void writeClassDescriptor(ObjectStreamClass description) throws IOException {
      Integer number = numbers.get(description.forClass());
      if (number == null) {
        number = numberOf(description);
        numbers.put(description.forClass(), number);
      }
      writeInt(number);
    }

    @Override
    protected Object substitute(Object part) {
      return JavaStandIns.substitute(part, classes);
    }
  }

  private final class Input extends ResolvingInput {
    final InputBridge bridge;
    private final Map<Integer, ObjectStreamClass> descriptions = new HashMap<>();

    Input(InputBridge bridge) throws IOException {
      super(bridge, classes.loader());
      this.bridge = bridge;
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object read) {
      return JavaStandIns.resolve(read, classes);
    }

    @Override
    protected void readStreamHeader() {}

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException {
      int number = readInt();
      ObjectStreamClass description = descriptions.get(number);
      if (description == null) {
        Class<?> type = classes.resolve(number, NumberedClasses.DESCRIPTOR);
        description = ObjectStreamClass.lookupAny(type);
        if (numberOf(description) != number) {
          throw NumberedClasses.otherVersion(type);
        }
        descriptions.put(number, description);
      }
      return description;
    }
  }
}
