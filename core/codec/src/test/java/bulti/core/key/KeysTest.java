package bulti.core.key;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.group.Group;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;

@SuppressWarnings("JdkObsolete")
class KeysTest {
  enum Suit {
    CLUBS,
    HEARTS {}
  }

  record Pair(Object left, int right) {}

  record ByRight(Object left, int right) {
    @Override
    public final boolean equals(Object other) {
      return other instanceof ByRight that && right == that.right;
    }

    @Override
    public final int hashCode() {
      return right;
    }
  }

  static final class BySize extends ArrayList<Object> {
    BySize(Object element) {
      add(element);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof BySize that && size() == that.size();
    }

    @Override
    public int hashCode() {
      return size();
    }
  }

  private static final List<Function<Object, Object>> HOLDERS =
      List.of(
          part -> part,
          part -> new Tuple2<>(part, 1L),
          part -> new Tuple3<>("a", 1, part),
          part -> Arrays.asList(part, 2),
          part -> new LinkedList<>(Arrays.asList(part, 2)),
          part -> new HashSet<>(Arrays.asList(part, "b")),
          part -> Collections.singletonMap(part, "v"),
          part -> Collections.singletonMap("k", part),
          part -> new AbstractMap.SimpleEntry<>(part, 1),
          part -> Group.of(new Object[] {part}),
          Optional::ofNullable,
          Option::apply,
          part -> new Pair(part, 3));

  private static Object ordinary(Random random) {
    List<Object> leaves =
        Arrays.asList(
            null, "a", "b", 1, 1L, -1L, 1.0, 1.0f, 1.5, 0.0, -0.0, 'a', 97, (short) 1, 1L << 40,
            true);
    return wrap(leaves.get(random.nextInt(leaves.size())), random.nextInt(60));
  }

  private static Object wrap(Object leaf, long seed) {
    Random random = new Random(seed * 7919);
    Object key = leaf;
    for (int i = random.nextInt(4); i > 0; i--) {
      key = HOLDERS.get(random.nextInt(HOLDERS.size())).apply(key);
    }
    return key;
  }

  @Property(tries = 300, seed = "1")
  void ordinaryKeysKeepTheirOwnHashAndEquality(@ForAll long seed) {
    Random random = new Random(seed);
    Object key = ordinary(random);
    assertThat(Keys.hash(key)).isEqualTo(Objects.hashCode(key));
    for (int i = 0; i < 300; i++) {
      Object other = ordinary(random);
      assertThat(Keys.equal(key, other))
          .as("%s and %s", key, other)
          .isEqualTo(Objects.equals(key, other));
    }
  }

  @Property(tries = 300, seed = "2")
  void enumHashesAsItsNameAtAnyDepth(@ForAll long seed) {
    assertThat(Keys.hash(wrap(Suit.HEARTS, seed))).isEqualTo(wrap("HEARTS", seed).hashCode());
    assertThat(Keys.equal(wrap(Suit.HEARTS, seed), wrap(Suit.HEARTS, seed))).isTrue();
    assertThat(Keys.equal(wrap(Suit.HEARTS, seed), wrap("HEARTS", seed))).isFalse();
  }

  @Property(tries = 300, seed = "3")
  void arraysCountByContentAtAnyDepth(@ForAll long seed) {
    List<IntFunction<Object>> arrays =
        List.of(
            n -> new byte[] {(byte) n},
            n -> new double[] {Double.NaN, n},
            n -> new Object[] {Suit.CLUBS, new int[] {n}});
    for (IntFunction<Object> array : arrays) {
      Key key = new Key(wrap(array.apply(1), seed));
      assertThat(key)
          .isEqualTo(new Key(wrap(array.apply(1), seed)))
          .hasSameHashCodeAs(new Key(wrap(array.apply(1), seed)))
          .isNotEqualTo(new Key(wrap(array.apply(2), seed)));
    }
  }

  @Test
  void tupleHasScalasEquality() {
    Key whole = new Key(new Tuple2<>(1, Suit.CLUBS));
    assertThat(whole)
        .isEqualTo(new Key(new Tuple2<>(1L, Suit.CLUBS)))
        .hasSameHashCodeAs(new Key(new Tuple2<>(1.0, Suit.CLUBS)));
    Key specialized = new Key(new scala.Tuple2$mcII$sp(1, 2));
    assertThat(specialized)
        .isEqualTo(new Key(new Tuple2<>(1, 2)))
        .hasSameHashCodeAs(new Tuple2<>(1, 2));
    assertThat(Keys.equal(1, 1L)).isFalse();
  }

  @Test
  void enumCollectionsHashAsOtherCollectionsDo() {
    assertThat(Keys.hash(EnumSet.of(Suit.CLUBS))).isEqualTo(Set.of("CLUBS").hashCode());
    assertThat(Keys.hash(new EnumMap<>(Map.of(Suit.CLUBS, 1))))
        .isEqualTo(Map.of("CLUBS", 1).hashCode());
  }

  @Test
  void usersOwnEqualityIsKept() {
    assertThat(new Key(new ByRight(Suit.CLUBS, 5)))
        .isEqualTo(new Key(new ByRight(Suit.HEARTS, 5)))
        .hasSameHashCodeAs(5);
    assertThat(new Key(new BySize(Suit.CLUBS)))
        .isEqualTo(new Key(new BySize("other")))
        .hasSameHashCodeAs(1);
  }

  @Test
  void partitionIsTheHashsRemainder() {
    assertThat(Stream.of(null, 9, -9, Integer.MIN_VALUE).map(key -> Keys.partition(key, 7)))
        .containsExactly(0, 2, 5, 5);
  }
}
