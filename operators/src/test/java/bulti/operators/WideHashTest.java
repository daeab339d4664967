package bulti.operators;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.key.Keys;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.Tuple3;

class WideHashTest {
  private record Visit(int user, int page) {}

  private record Click(int user, int page) {}

  /** Written as an IDE would, with a field that does not count. */
  private static final class Bean {
    private static int made;
    private final long user;
    private final String page;

    @SuppressWarnings("unused")
    private final int serial = made++;

    Bean(long user, String page) {
      this.user = user;
      this.page = page;
    }

    String getPage() {
      return page;
    }

    @Override
    public boolean equals(Object other) {
      if (this == other) {
        return true;
      }
      if (other == null || getClass() != other.getClass()) {
        return false;
      }
      Bean that = (Bean) other;
      if (getPage() == null ? that.getPage() != null : !getPage().equals(that.getPage())) {
        return false;
      }
      return user == that.user;
    }

    @Override
    public int hashCode() {
      return Objects.hash(user, page);
    }
  }

  private record Edge(int from, int to) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Edge that
          && ((from == that.from && to == that.to) || (from == that.to && to == that.from));
    }

    @Override
    public int hashCode() {
      return from + to;
    }
  }

  private record Word(String text) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Word that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return text.toLowerCase(Locale.ROOT).hashCode();
    }
  }

  private record Entity(Long id, String name) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Entity that
          && (id != null ? id.equals(that.id) : Objects.equals(name, that.name));
    }

    @Override
    public int hashCode() {
      return id != null ? id.hashCode() : name.hashCode();
    }
  }

  /** Equal in any case, with a weak hash code, and printed with its address. */
  private static final class Name {
    private final String text;

    Name(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Name that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return text.length();
    }

    @Override
    public String toString() {
      return "Name@%08x[%s]".formatted(System.identityHashCode(this), text);
    }
  }

  /** Hashes a constant by its address, as a protobuf message does its descriptor. */
  private record Message(String text, Object descriptorInThisJvm) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Message that && text.compareTo(that.text) == 0;
    }

    @Override
    public int hashCode() {
      return Objects.hash(text, descriptorInThisJvm);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  @Test
  void aHashCodeThatMayDifferBetweenJvmsIsLeftOut() {
    assertThat(WideHash.of(new Message("a", 1)))
        .isEqualTo(WideHash.of(new Message("a", 2)))
        .isNotEqualTo(WideHash.of(new Message("A", 1)));
  }

  @Test
  void unequalValuesDifferWhereTheirHashCodesDoNot() {
    List<BiFunction<Integer, Integer, Object>> kinds =
        List.of(
            Visit::new,
            Click::new,
            (a, b) -> new Bean(a, "p" + b),
            (a, b) -> List.of("u" + a, "p" + b),
            (a, b) -> Set.of(a, -1 - b),
            Map::of,
            (a, b) -> new Text(a + "/" + b),
            (a, b) -> new Name(a + "/" + b),
            (a, b) -> Date.from(Instant.ofEpochMilli((long) a << 32 | b)),
            (a, b) -> LocalDate.ofEpochDay(a).atStartOfDay().plusNanos(b),
            (a, b) -> ByteBuffer.allocate(8).putInt(a).putInt(b).flip(),
            (a, b) -> new int[] {a, b},
            (a, b) -> new UUID(a, b),
            (a, b) -> BigDecimal.valueOf(a + 1, b),
            (a, b) -> new Tuple3<>(Optional.of(new Visit(a, b)), null, 0.5));
    Set<Long> hashes = new HashSet<>();
    for (BiFunction<Integer, Integer, Object> kind : kinds) {
      for (int i = 0; i < 10_000; i++) {
        hashes.add(WideHash.of(kind.apply(i / 100, i % 100)));
      }
    }

    assertThat(hashes.size()).isEqualTo(10_000 * kinds.size());
  }

  @Test
  void equalValuesAgree() {
    List<List<?>> pairs =
        List.of(
            List.of(new Bean(1, "a"), new Bean(1, "a")),
            List.of(new Name("Ash"), new Name("ash")),
            List.of(ByteBuffer.wrap(new byte[] {1, 2}, 1, 1), ByteBuffer.wrap(new byte[] {2})),
            List.of(new Edge(1, 2), new Edge(2, 1)),
            List.of(new Word("Ash"), new Word("ash")),
            List.of(new Entity(1L, "old"), new Entity(1L, "new")),
            List.of(new Tuple2<>(1, 'a'), new Tuple2<>(1.0, 97L)),
            List.of(new Tuple2<>((short) -1, (byte) -1), new Tuple2<>(-1, -1f)),
            List.of(List.of(1, 2), new ArrayList<>(List.of(1, 2))),
            List.of(new LinkedHashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1))),
            List.of(new String[] {"a"}, new Object[] {"a"}));
    for (List<?> pair : pairs) {
      assertThat(Keys.equal(pair.get(0), pair.get(1))).as("%s", pair).isTrue();
      assertThat(WideHash.of(pair.get(0))).as("%s", pair).isEqualTo(WideHash.of(pair.get(1)));
    }
  }
}
