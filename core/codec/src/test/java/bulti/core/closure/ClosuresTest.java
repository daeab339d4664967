package bulti.core.closure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

@SuppressWarnings("UnusedVariable")
class ClosuresTest {
  private static final ClassLoader LOADER = ClosuresTest.class.getClassLoader();

  interface Task extends Supplier<Object>, Serializable {}

  static final class Connection {}

  static final class Store implements Serializable {
    transient Connection idle;
    final Map<String, Object> handles = new HashMap<>();
  }

  record Rate(String name, double factor, TimeUnit unit) implements Serializable {}

  static final class Counter implements Serializable {
    int count;
  }

  static final class Reopening implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
    }
  }

  static final class Forgetful implements Serializable {
    final transient Object cache = "dropped in a copy";
  }

  private static Task capture(Object value) {
    return () -> value;
  }

  @Test
  void failureNamesTheChainToTheCulprit() {
    Store store = new Store();
    store.idle = new Connection();
    store.handles.put("secret", List.of("a", store.idle));
    assertThatThrownBy(() -> Closures.serialize(capture(store)))
        .isInstanceOf(NotSerializableException.class)
        .hasMessage(
            """
            bulti.core.closure.ClosuresTest$Connection is not serializable. It is
              element 1 of a java.util.ImmutableCollections$List12, which is
              a value of a java.util.HashMap, which is
              the field 'handles' of bulti.core.closure.ClosuresTest$Store, which is
              captured by a lambda in bulti.core.closure.ClosuresTest.capture.
            Make it Serializable, keep it in a transient field, or create it where it is used.""");
  }

  @Test
  void enclosingInstanceIsCalledThat() {
    Task inner =
        new Task() {
          @Override
          public Object get() {
            return ClosuresTest.this;
          }
        };
    assertThatThrownBy(() -> Closures.serialize(inner))
        .hasMessageContaining("the enclosing instance (this$0)");
  }

  @Test
  void plainLambdaIsToldToBecomeSerializable() {
    Supplier<Object> plain = () -> 1;
    assertThatThrownBy(() -> Closures.serialize(capture(plain)))
        .hasMessageContaining("Cast the lambda");
  }

  @Test
  void missingClassIsNamedBehindALambda() throws IOException {
    byte[] bytes = Closures.serialize(new Task[] {capture(new Counter())});
    for (Class<?> hidden : List.of(Counter.class, ClosuresTest.class)) {
      ClassLoader lacking =
          new ClassLoader(LOADER) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
              if (name.equals(hidden.getName())) {
                throw new ClassNotFoundException(name);
              }
              return super.loadClass(name, resolve);
            }
          };
      assertThatThrownBy(() -> Closures.deserialize(bytes, lacking))
          .isInstanceOf(IOException.class)
          .hasMessageStartingWith(
              "The class " + hidden.getName() + " is not in the application's jars");
    }
  }

  @Test
  void primitivesClassesAndProxiesResolve() throws IOException {
    InvocationHandler handler =
        (InvocationHandler & Serializable) (proxy, method, arguments) -> int.class;
    Object proxy = Proxy.newProxyInstance(LOADER, new Class<?>[] {Task.class}, handler);
    Object[] copy =
        (Object[])
            Closures.deserialize(Closures.serialize(new Object[] {void.class, proxy}), LOADER);
    assertThat(copy[0]).isEqualTo(void.class);
    assertThat(((Task) copy[1]).get()).isEqualTo(int.class);
  }

  private static final class Holder implements Serializable {
    private static final long serialVersionUID = 1;

    Runnable held = () -> {};
  }

  /** The JDK tells of this case only in a message, whose words a later release may change. */
  @Test
  void lambdaThatCapturesItsHolderIsExplained() throws IOException {
    Holder holder = new Holder();
    holder.held = (Runnable & Serializable) () -> holder.held.run();
    byte[] bytes = Closures.serialize(holder.held);

    assertThatThrownBy(() -> Closures.deserialize(bytes, getClass().getClassLoader()))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageContaining("Write the function as a class.");
  }

  @Test
  void replacerSeesEachObject() throws IOException {
    byte[] bytes =
        Closures.serialize(
            capture(new Connection()), part -> part instanceof Connection ? "stand-in" : part);
    assertThat(((Task) Closures.deserialize(bytes, LOADER)).get()).isEqualTo("stand-in");
  }

  @Test
  void onlyWhatCannotChangeIsImmutable() {
    Task constant = () -> 1;
    assertThat(
            List.of(
                constant,
                capture("a"),
                capture(capture(1L)),
                capture(new Rate("r", 2, TimeUnit.DAYS))))
        .allMatch(Closures::isImmutable);
    assertThat(
            List.of(
                new Counter(),
                new Store(),
                new int[1],
                new ArrayList<>(),
                new AtomicInteger(),
                new Reopening(),
                new Forgetful(),
                new Connection()))
        .noneMatch(value -> Closures.isImmutable(capture(value)));
  }
}
