package bulti.core.key;

import bulti.core.reflect.InstanceField;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Set;
import scala.Product;

/**
 * Case classes whose {@code equals} scalac wrote, by their elements. The object that encloses one
 * does not count: Scala asks for the very same, and a key that has travelled holds a copy.
 */
final class CaseClassShape extends Products {
  /** The types that may hold NaN, which scalac's {@code equals} matches with nothing. */
  private static final Set<Class<?>> FRACTIONS = Set.of(double.class, float.class, Double.class);

  private final Class<?> owner;

  /** Whether it is sure to hold no enum and no array. */
  private final boolean simple;

  private CaseClassShape(Class<?> owner, boolean simple) {
    this.owner = owner;
    this.simple = simple;
  }

  /** The compiler gives its {@code equals} a parameter with a name of the kind that it reserves. */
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
    boolean simple = true;
    boolean fractions = false;
    for (InstanceField field : InstanceField.allOf(owner)) {
      simple &= RecordShape.isSimple(field.type());
      fractions |= FRACTIONS.contains(field.type());
    }
    return simple && !fractions ? OPAQUE : new CaseClassShape(owner, simple);
  }

  @Override
  int hash(Object key) {
    int own = key.hashCode();
    Product product = (Product) key;
    if (keepsOwnHash(key)) {
      return own;
    } else if (own == hashElements(product, true)) {
      return hashElements(product, false);
    }
    // A value class has the hash of its value. Any other hashCode has the last word.
    return product.productArity() == 1 && own == Objects.hashCode(product.productElement(0))
        ? Keys.hash(product.productElement(0))
        : own;
  }

  @Override
  boolean keepsOwnHash(Object key) {
    return simple || super.keepsOwnHash(key);
  }

  @Override
  boolean equal(Object key, Object other) {
    if (key.equals(other)) {
      return true;
    }
    // The canEqual of a value class refuses its own instances.
    return (key.getClass() == other.getClass()
            || (owner.isInstance(other) && ((Product) other).canEqual(key)))
        && haveEqualElements((Product) key, (Product) other);
  }

  @Override
  KeyParts parts(Object key) {
    return new KeyParts(owner.getName(), elementsOf((Product) key), true);
  }
}
