package bulti.core.key;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;
import scala.runtime.BoxesRunTime;
import scala.runtime.Statics;

/** Scala's tuples and {@code Some}, whose elements have Scala's equality: 1 equals 1L. */
final class Products extends Shape {
  private static final int SEED = 0xcafebabe;
  private static final int PAIR_SEED = Statics.mix(SEED, "Tuple2".hashCode());

  static boolean covers(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (isProduct(owner)) {
        return isProduct(ownerOfEquals(type));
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
    Product product = (Product) key;
    int arity = product.productArity();
    int hash = Statics.mix(SEED, product.productPrefix().hashCode());
    for (int i = 0; i < arity; i++) {
      hash = Statics.mix(hash, hashElement(product.productElement(i)));
    }
    return Statics.finalizeHash(hash, arity);
  }

  @Override
  boolean equal(Object key, Object other) {
    Product product = (Product) key;
    if (!product.canEqual(other)) {
      return false;
    }
    for (int i = product.productArity() - 1; i >= 0; i--) {
      if (!equalElements(product.productElement(i), ((Product) other).productElement(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  KeyParts parts(Object key) {
    Product product = (Product) key;
    @Nullable Object[] elements = new Object[product.productArity()];
    Arrays.setAll(elements, product::productElement);
    return new KeyParts("tuple", Arrays.asList(elements), true);
  }

  private static boolean isProduct(Class<?> type) {
    return type.getName().startsWith("scala.Tuple") || type.getName().equals("scala.Some");
  }

  private static int hashElement(@Nullable Object element) {
    if (element instanceof String text) {
      return text.hashCode();
    } else if (element instanceof Integer number) {
      return number;
    }
    return element instanceof Number ? Statics.anyHash(element) : Keys.hash(element);
  }

  private static boolean equalElements(@Nullable Object left, @Nullable Object right) {
    if (left instanceof String text) {
      return text.equals(right);
    } else if (left instanceof Integer number && right instanceof Integer other) {
      return number.intValue() == other.intValue();
    } else if (left instanceof Long number && right instanceof Long other) {
      return number.longValue() == other.longValue();
    }
    return (left instanceof Number || left instanceof Character)
        ? BoxesRunTime.equals(left, right)
        : Keys.equal(left, right);
  }
}
