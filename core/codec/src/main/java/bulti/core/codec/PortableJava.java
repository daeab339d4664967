package bulti.core.codec;

import bulti.core.closure.ExplainingOutput;
import bulti.core.closure.ResolvingInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One Java stream in which a boolean tells a record from the end. It is reset after each record, so
 * an object that the user reuses is written anew, yet describes each class only once.
 */
final class PortableJava {
  private static final int NEW_CLASS = -1;

  private PortableJava() {}

  static final class Writer implements PortableStreams.Writer {
    private final ExplainingOutput out;

    Writer(OutputStream target) throws IOException {
      Map<Class<?>, Integer> described = new HashMap<>();
      TextTable texts = new StreamTexts();
      out =
          new ExplainingOutput(target) {
            @Override
            protected void writeClassDescriptor(ObjectStreamClass description) throws IOException {
              Integer index = described.putIfAbsent(description.forClass(), described.size());
              writeInt(index == null ? NEW_CLASS : index);
              if (index == null) {
                super.writeClassDescriptor(description);
              }
            }

            @Override
            protected Object substitute(Object part) {
              return JavaStandIns.substitute(part, texts);
            }
          };
    }

    @Override
    public void write(@Nullable Object record) throws IOException {
      out.writeBoolean(true);
      out.writeGraph(record);
      out.reset();
    }

    @Override
    public void finish() throws IOException {
      out.writeBoolean(false);
      out.flush();
    }
  }

  static final class Reader implements PortableStreams.Reader {
    private final ResolvingInput in;

    Reader(InputStream source, ClassLoader loader) throws IOException {
      List<ObjectStreamClass> described = new ArrayList<>();
      Map<String, Class<?>> resolved = new HashMap<>();
      TextTable texts = new StreamTexts();
      in =
          new ResolvingInput(source, loader) {
            {
              enableResolveObject(true);
            }

            @Override
            protected Object resolveObject(Object read) {
              return JavaStandIns.resolve(read, texts);
            }

            @Override
            protected ObjectStreamClass readClassDescriptor()
                throws IOException, ClassNotFoundException {
              int index = readInt();
              if (index == NEW_CLASS) {
                index = described.size();
                described.add(super.readClassDescriptor());
              } else if (index < 0 || index >= described.size()) {
                throw new StreamCorruptedException(
                    "A record has a class that the file never described.");
              }
              return described.get(index);
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass description)
                throws ClassNotFoundException {
              Class<?> type = resolved.get(description.getName());
              if (type == null) {
                type = super.resolveClass(description);
                resolved.put(description.getName(), type);
              }
              return type;
            }
          };
    }

    @Override
    public boolean advance() throws IOException {
      return in.readBoolean();
    }

    @Override
    public @Nullable Object read() throws IOException {
      return in.readGraph();
    }
  }
}
