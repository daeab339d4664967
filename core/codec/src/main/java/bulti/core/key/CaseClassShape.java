package bulti.core.key;

import bulti.core.reflect.InstanceField;
import java.lang.reflect.Method;
import scala.Product;

/**
 * Case classes whose {@code equals} scalac wrote, by their elements. The object that encloses one
 * does not count: Scala asks for the very same, and a key that has travelled holds a copy.
 */
final class CaseClassShape extends Products {
  private final Class<?> owner;

  private CaseClassShape(Class<?> owner) {
    this.owner = owner;
  }

  /** The compiler gives its {@code equals} a parameter with a name that no program may use. */
  static boolean covers(Class<?> type) {
    try {
      Method equals = type.getMethod("equals", Object.class);
      return Product.class.isAssignableFrom(equals.getDeclaringClass())
          && equals.getParameters()[0].getName().equals("x$1");
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no equals method", e);
    }
  }

  static Shape choose(Class<?> type) {
    Class<?> owner = Keys.ownerOfEquals(type);
    for (InstanceField field : InstanceField.allOf(owner)) {
      if (!RecordShape.isSimple(field.type())) {
        return new CaseClassShape(owner);
      }
    }
    return OPAQUE;
  }

  @Override
  int hash(Object key) {
    int own = key.hashCode();
    // A hashCode that is not the compiler's has the last word.
    return keepsOwnHash(key) || own != hashElements((Product) key, true)
        ? own
        : hashElements((Product) key, false);
  }

  @Override
  boolean equal(Object key, Object other) {
    return owner.isInstance(other) && super.equal(other, key);
  }

  @Override
  KeyParts parts(Object key) {
    return new KeyParts(owner.getName(), elementsOf((Product) key), true);
  }
}
