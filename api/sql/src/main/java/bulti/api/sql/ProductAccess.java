package bulti.api.sql;

import bulti.core.function.Rethrow;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;

/** Takes Scala's tuples and case classes apart, and makes them. */
public final class ProductAccess implements StructMapping.Access {
  private static final long serialVersionUID = 1;

  private final Class<?> type;
  private final Class<?>[] parameters;
  private transient @Nullable Constructor<?> constructor;

  /** The parameters are those that the source declares, erased. */
  public ProductAccess(Class<?> type, List<Class<?>> parameters) {
    this.type = type;
    this.parameters = parameters.toArray(new Class<?>[0]);
  }

  @Override
  public boolean isPositional() {
    return type.getName().startsWith("scala.Tuple");
  }

  @Override
  public boolean accepts(Object whole) {
    return type.isInstance(whole);
  }

  @Override
  public @Nullable Object[] split(Object whole, int count) {
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = ((Product) whole).productElement(i);
    }
    return values;
  }

  @Override
  public Object assemble(@Nullable Object[] parts) throws ReflectiveOperationException {
    if (type == Tuple2.class) {
      return new Tuple2<>(parts[0], parts[1]);
    }
    if (constructor == null) {
      constructor = findConstructor();
    }
    try {
      return constructor.newInstance(parts);
    } catch (InvocationTargetException e) {
      throw thrownBy(e);
    }
  }

  /** Throws what the user's code threw. */
  static RuntimeException thrownBy(InvocationTargetException failure) {
    throw Rethrow.unchecked(Objects.requireNonNullElse(failure.getCause(), failure));
  }

  private Constructor<?> findConstructor() {
    try {
      Constructor<?> found = type.getDeclaredConstructor(parameters);
      found.setAccessible(true);
      return found;
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          "Rows cannot become objects of " + type + ". Declare it at top level or in an object.",
          e);
    }
  }
}
