package bulti.core.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;
import scala.runtime.BoxesRunTime;
import scala.runtime.Statics;

/**
 * Scala's tuples and {@code Some}, whose elements have Scala's equality: 1 equals 1L. But NaN
 * equals NaN, as it does where keys are matched by their bytes.
 */
class Products extends Shape {
  private static final int SEED = 0xcafebabe;
  private static final int PAIR_SEED = Statics.mix(SEED, "Tuple2".hashCode());

  static boolean covers(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (isProduct(owner)) {
        return isProduct(Keys.ownerOfEquals(type));
      }
    }
    return false;
  }

  static int hashPair(Tuple2<?, ?> pair) {
    int hash = Statics.mix(PAIR_SEED, hashElement(pair._1()));
    return Statics.finalizeHash(Statics.mix(hash, hashElement(pair._2())), 2);
  }

  static boolean equalPairs(Tuple2<?, ?> left, Tuple2<?, ?> right) {
    return equalElements(left._1(), right._1()) && equalElements(left._2(), right._2());
  }

  @Override
  int hash(Object key) {
    return key instanceof Tuple2<?, ?> pair ? hashPair(pair) : hashElements((Product) key, false);
  }

  @Override
  boolean keepsOwnHash(Object key) {
    Product product = (Product) key;
    for (int i = product.productArity() - 1; i >= 0; i--) {
      if (!elementKeepsOwnHash(product.productElement(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean equal(Object key, Object other) {
    Product product = (Product) key;
    return product.canEqual(other) && haveEqualElements(product, (Product) other);
  }

  static boolean haveEqualElements(Product left, Product right) {
    for (int i = left.productArity() - 1; i >= 0; i--) {
      if (!equalElements(left.productElement(i), right.productElement(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  KeyParts parts(Object key) {
    return new KeyParts("tuple", elementsOf((Product) key), true);
  }

  static List<@Nullable Object> elementsOf(Product product) {
    @Nullable Object[] elements = new Object[product.productArity()];
    Arrays.setAll(elements, product::productElement);
    return Arrays.asList(elements);
  }

  /** The hash that scalac writes, over the elements' {@code own} hashes or those of keys. */
  static int hashElements(Product product, boolean own) {
    int arity = product.productArity();
    int hash = Statics.mix(SEED, product.productPrefix().hashCode());
    for (int i = 0; i < arity; i++) {
      Object element = product.productElement(i);
      hash = Statics.mix(hash, own ? Statics.anyHash(element) : hashElement(element));
    }
    return Statics.finalizeHash(hash, arity);
  }

  static boolean elementKeepsOwnHash(@Nullable Object element) {
    return element == null
        || element instanceof String
        || element instanceof Number
        || Shape.of(element.getClass()).keepsOwnHash(element);
  }

  private static boolean isProduct(Class<?> type) {
    return type.getName().startsWith("scala.Tuple") || type.getName().equals("scala.Some");
  }

  static int hashElement(@Nullable Object element) {
    if (element instanceof String text) {
      return text.hashCode();
    } else if (element instanceof Integer number) {
      return number;
    }
    return element instanceof Number ? Statics.anyHash(element) : Keys.hash(element);
  }

  static boolean equalElements(@Nullable Object left, @Nullable Object right) {
    if (left instanceof String text) {
      return text.equals(right);
    } else if (left instanceof Integer number && right instanceof Integer other) {
      return number.intValue() == other.intValue();
    } else if (left instanceof Long number && right instanceof Long other) {
      return number.longValue() == other.longValue();
    }
    return (left instanceof Number || left instanceof Character)
        ? BoxesRunTime.equals(left, right) || left.equals(right)
        : Keys.equal(left, right);
  }
}
