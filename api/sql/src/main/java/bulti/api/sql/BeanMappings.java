package bulti.api.sql;

import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkUnsupportedOperationException;
import org.jspecify.annotations.Nullable;

/** Maps a Java bean to a struct with a field for each getter, in the order of their names. */
final class BeanMappings {
  private static final ClassValue<Members> MEMBERS =
      new ClassValue<>() {
        @Override
        protected Members computeValue(Class<?> type) {
          return Members.of(type);
        }
      };

  /** The beans that hold the one being mapped. */
  private final Set<Class<?>> enclosing = new HashSet<>();

  private BeanMappings() {}

  static ValueMapping of(Class<?> bean) {
    return new BeanMappings().map(bean, Map.of());
  }

  private ValueMapping map(Type declared, Map<Type, Type> variables) {
    Type type = resolve(declared, variables);
    Class<?> raw = rawClass(type, variables);
    ValueMapping scalar = ScalarMapping.find(raw);
    if (scalar != null) {
      return scalar;
    } else if (raw.isArray()) {
      Type element =
          type instanceof GenericArrayType array
              ? array.getGenericComponentType()
              : raw.getComponentType();
      return new ArrayMapping(map(element, variables), raw);
    }
    Map<Type, Type> bound = new HashMap<>(variables);
    bind(type, bound);
    if (Iterable.class.isAssignableFrom(raw)) {
      return new ArrayMapping(map(Iterable.class.getTypeParameters()[0], bound), raw);
    } else if (Map.class.isAssignableFrom(raw)) {
      Type[] parameters = Map.class.getTypeParameters();
      return new MapMapping(map(parameters[0], bound), map(parameters[1], bound), raw);
    } else if (raw.isPrimitive()) {
      throw unmappable(raw);
    } else if (!enclosing.add(raw)) {
      throw new SparkUnsupportedOperationException(
          "The bean "
              + raw.getName()
              + " refers to itself, so it has no schema. Use Encoders.kryo.");
    }
    Members members = MEMBERS.get(raw);
    List<ValueMapping> parts = new ArrayList<>();
    for (Method getter : members.getters) {
      parts.add(map(getter.getGenericReturnType(), bound));
    }
    enclosing.remove(raw);
    return StructMapping.of(members.names, parts, new BeanAccess(raw));
  }

  /** Notes what the type variables of a class and of its ancestors stand for. */
  private static void bind(Type type, Map<Type, Type> variables) {
    Class<?> raw = rawClass(type, variables);
    if (type instanceof ParameterizedType generic) {
      Map<Type, Type> outer = Map.copyOf(variables);
      for (int i = 0; i < raw.getTypeParameters().length; i++) {
        variables.put(
            raw.getTypeParameters()[i], resolve(generic.getActualTypeArguments()[i], outer));
      }
    }
    if (raw.getGenericSuperclass() != null) {
      bind(raw.getGenericSuperclass(), variables);
    }
    for (Type parent : raw.getGenericInterfaces()) {
      bind(parent, variables);
    }
  }

  private static Type resolve(Type type, Map<Type, Type> variables) {
    return type instanceof WildcardType wildcard
        ? resolve(wildcard.getUpperBounds()[0], variables)
        : variables.getOrDefault(type, type);
  }

  private static Class<?> rawClass(Type type, Map<Type, Type> variables) {
    if (type instanceof ParameterizedType generic) {
      return (Class<?>) generic.getRawType();
    } else if (type instanceof GenericArrayType array) {
      return rawClass(resolve(array.getGenericComponentType(), variables), variables).arrayType();
    } else if (type instanceof TypeVariable<?>) {
      throw unmappable(type);
    }
    return (Class<?>) type;
  }

  private static RuntimeException unmappable(Type type) {
    return new SparkUnsupportedOperationException(
        "No column type stands for a bean's property of type " + type + ". Use Encoders.kryo.");
  }

  /** A class's accessors. A property without a setter is written, and not read back. */
  private static final class Members {
    final List<String> names = new ArrayList<>();
    final List<Method> getters = new ArrayList<>();
    final List<@Nullable Method> setters = new ArrayList<>();
    @Nullable Constructor<?> constructor;

    static Members of(Class<?> type) {
      Members members = new Members();
      try {
        for (PropertyDescriptor property :
            Introspector.getBeanInfo(type).getPropertyDescriptors()) {
          Method getter = property.getReadMethod();
          Method setter = property.getWriteMethod();
          if (getter != null && !List.of("class", "declaringClass").contains(property.getName())) {
            getter.trySetAccessible();
            members.names.add(property.getName());
            members.getters.add(getter);
            members.setters.add(setter != null && setter.trySetAccessible() ? setter : null);
          }
        }
      } catch (IntrospectionException e) {
        throw new IllegalArgumentException(type + " is no bean.", e);
      }
      members.constructor =
          Arrays.stream(type.getDeclaredConstructors())
              .filter(each -> each.getParameterCount() == 0 && each.trySetAccessible())
              .findFirst()
              .orElse(null);
      return members;
    }
  }

  private record BeanAccess(Class<?> type) implements StructMapping.Access {
    @Override
    public boolean isPositional() {
      return false;
    }

    @Override
    public boolean takes(int part) {
      return MEMBERS.get(type).setters.get(part) != null;
    }

    @Override
    public boolean accepts(Object whole) {
      return type.isInstance(whole);
    }

    @Override
    public @Nullable Object[] split(Object whole, int count) throws Exception {
      List<Method> getters = MEMBERS.get(type).getters;
      @Nullable Object[] values = new Object[count];
      try {
        for (int i = 0; i < count; i++) {
          values[i] = getters.get(i).invoke(whole);
        }
      } catch (InvocationTargetException e) {
        throw ProductAccess.thrownBy(e);
      }
      return values;
    }

    @Override
    public Object assemble(@Nullable Object[] parts) throws Exception {
      Members members = MEMBERS.get(type);
      if (members.constructor == null) {
        throw new SparkUnsupportedOperationException(
            "Rows cannot become beans of " + type + ": it needs a constructor without parameters.");
      }
      try {
        Object bean = members.constructor.newInstance();
        for (int i = 0; i < parts.length; i++) {
          Method setter = members.setters.get(i);
          if (setter != null) {
            setter.invoke(bean, parts[i]);
          }
        }
        return bean;
      } catch (InvocationTargetException e) {
        throw ProductAccess.thrownBy(e);
      }
    }
  }
}
