package bulti.core.codec;

import bulti.core.closure.ResolvingInput;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.NotSerializableException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lambdas, proxies and classes in Kryo's format. None of them has to be registered. */
final class KryoCode {
  private KryoCode() {}

  /** Kryo gives every lambda to this one serializer. */
  static final class Lambdas extends Serializer<Object> {
    private final Map<Class<?>, @Nullable MethodHandle> hooks = new HashMap<>();

    @Override
    public void write(Kryo kryo, Output output, Object lambda) {
      MethodHandle writeReplace = hooks.computeIfAbsent(lambda.getClass(), Hooks::writeReplace);
      if (writeReplace == null) {
        throw new UncheckedIOException(
            new NotSerializableException(
                "A lambda in "
                    + lambda.getClass().getNestHost().getName()
                    + " is not serializable, which Kryo needs too. Give it a Serializable interface."));
      }
      ((ApplicationKryo) kryo).writeInPlaceOf(lambda, Hooks.call(writeReplace, lambda), output);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<Object> type) {
      return kryo.readClassAndObject(input);
    }
  }

  /** Kryo gives every proxy to this one serializer. */
  static final class Proxies extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output output, Object proxy) {
      Object[] parts = {proxy.getClass().getInterfaces(), Proxy.getInvocationHandler(proxy)};
      ((ApplicationKryo) kryo).writeInPlaceOf(proxy, parts, output);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<Object> type) {
      Object[] parts = (Object[]) kryo.readClassAndObject(input);
      return Proxy.newProxyInstance(
          kryo.getClassLoader(), (Class<?>[]) parts[0], (InvocationHandler) parts[1]);
    }
  }

  static final class Classes extends Serializer<Class<?>> {
    private final Map<String, Class<?>> found = new HashMap<>();

    @Override
    public void write(Kryo kryo, Output output, Class<?> type) {
      output.writeString(type.getName());
    }

    @Override
    public Class<?> read(Kryo kryo, Input input, Class<Class<?>> type) {
      return found.computeIfAbsent(input.readString(), name -> find(name, kryo.getClassLoader()));
    }

    private static Class<?> find(String name, ClassLoader loader) {
      try {
        return ResolvingInput.findClass(name, loader);
      } catch (ClassNotFoundException e) {
        throw new KryoException(e);
      }
    }
  }
}
