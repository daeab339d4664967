package bulti.core.key;

import bulti.core.reflect.InstanceField;
import bulti.core.reflect.ScalaObjects;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scala.Equals;

/** How the keys of one class are hashed and compared. This one leaves both to the key. */
class Shape {
  static final Shape OPAQUE = new Shape();

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return choose(type);
        }
      };

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  int hash(Object key) {
    return key.hashCode();
  }

  boolean equal(Object key, Object other) {
    return key.equals(other);
  }

  @Nullable KeyParts parts(Object key) {
    return ComparedFields.partsOf(key);
  }

  /** Whether the key holds nothing that {@link #hash} counts otherwise than the key itself does. */
  boolean keepsOwnHash(Object key) {
    return this == OPAQUE || hash(key) == key.hashCode();
  }

  private static Shape choose(Class<?> type) {
    if (type.isArray()) {
      return new ArrayShape();
    } else if (Enum.class.isAssignableFrom(type) || type == Class.class) {
      return new Named();
    } else if (type.isRecord()) {
      return RecordShape.choose(type);
    } else if (type == Optional.class || OptionalKey.class.isAssignableFrom(type)) {
      return new Holder(InstanceField.declaredBy(type).get(0));
    } else if (ContainerShape.covers(type)) {
      return new ContainerShape(type);
    } else if (ScalaObjects.isObject(type) && Keys.ownerOfEquals(type) == Object.class) {
      return hashesByAddress(type) ? new Named() : OPAQUE;
    } else if (!Equals.class.isAssignableFrom(type)) {
      return OPAQUE;
    } else if (Products.covers(type)) {
      return new Products();
    }
    return CaseClassShape.covers(type)
        ? CaseClassShape.choose(type)
        : ScalaCollectionShape.choose(type);
  }

  private static boolean hashesByAddress(Class<?> type) {
    try {
      return type.getMethod("hashCode").getDeclaringClass() == Object.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no hashCode method", e);
    }
  }

  /** Constants whose own hash is their address. */
  private static final class Named extends Shape {
    @Override
    int hash(Object key) {
      if (key instanceof Enum<?> constant) {
        return constant.name().hashCode();
      }
      return (key instanceof Class<?> type ? type : key.getClass()).getName().hashCode();
    }
  }

  /** An optional value. */
  private static final class Holder extends Shape {
    private final InstanceField content;

    Holder(InstanceField content) {
      this.content = content;
    }

    @Override
    int hash(Object key) {
      return Keys.hash(content.reference(key));
    }

    @Override
    boolean equal(Object key, Object other) {
      return key.getClass() == other.getClass()
          && Keys.equal(content.reference(key), content.reference(other));
    }

    @Override
    KeyParts parts(Object key) {
      return new KeyParts("optional", Collections.singleton(content.reference(key)), true);
    }
  }
}
