package bulti.core.key;

import java.util.Arrays;
import java.util.Objects;

/** Arrays, by content. */
final class ArrayShape extends Shape {
  @Override
  int hash(Object key) {
    if (key instanceof byte[] bytes) {
      return Arrays.hashCode(bytes);
    } else if (key instanceof Object[] elements) {
      return ContainerShape.hashInOrder(Arrays.asList(elements));
    }
    // The hash of an array that holds one array is 31 more than that of the one it holds.
    return Arrays.deepHashCode(new Object[] {key}) - 31;
  }

  @Override
  boolean equal(Object key, Object other) {
    if (key instanceof Object[] elements) {
      return other instanceof Object[] others
          && ContainerShape.equalInOrder(Arrays.asList(elements), Arrays.asList(others));
    }
    return Objects.deepEquals(key, other);
  }
}
