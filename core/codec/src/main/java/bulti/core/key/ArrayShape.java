package bulti.core.key;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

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

  @Override
  KeyParts parts(Object key) {
    List<?> elements =
        IntStream.range(0, Array.getLength(key)).mapToObj(i -> Array.get(key, i)).toList();
    return new KeyParts("array", elements, true);
  }
}
