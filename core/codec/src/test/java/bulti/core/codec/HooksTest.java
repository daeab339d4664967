package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class HooksTest {
  record ByValue(Map<String, Integer> counts) implements Comparator<String>, Serializable {
    @Override
    public int compare(String a, String b) {
      return counts.get(a) >= counts.get(b) ? -1 : 1;
    }
  }

  static final class Hit implements Comparable<Hit>, Serializable {
    final String page;
    transient double score;
    int votes;

    Hit(String page, double score, int votes) {
      this.page = page;
      this.score = score;
      this.votes = votes;
    }

    @Override
    public int compareTo(Hit other) {
      return votes != other.votes
          ? Integer.compare(votes, other.votes)
          : Double.compare(score, other.score);
    }

    @Override
    public String toString() {
      return page;
    }
  }

  @Test
  void sortedCollectionsKeepTheirElementsAndOrder() throws Exception {
    Map<String, Integer> counts = new HashMap<>(Map.of("a", 1, "b", 1, "c", 1));
    Map<String, Integer> ties = new TreeMap<>(new ByValue(counts));
    ties.putAll(counts);
    Set<Hit> scored = new TreeSet<>(List.of(new Hit("a", 1, 0), new Hit("b", 2, 0)));
    Queue<Hit> changed = new PriorityQueue<>();
    IntStream.range(0, 9).forEach(i -> changed.add(new Hit("p" + i, 0, i)));
    changed.forEach(hit -> hit.votes = -hit.votes);
    for (Route route : Route.values()) {
      for (Object sorted : List.of(ties, scored, changed)) {
        assertThat(route.send(sorted)).hasToString(Journey.byJava(sorted).toString());
      }
    }
  }

  static final class Labelled extends HashMap<String, Object> {
    String label;
  }

  /** Not serializable. */
  static final class Member {
    Object group;
  }

  @Test
  void hooksRunUnderKryoAroundPartsThatAreNotSerializable() {
    for (Route route : Route.withKryo()) {
      Member member = new Member();
      Labelled map = new Labelled();
      map.label = "mine";
      map.put("hooked", new Samples.Hooked(member));
      map.put("external", new Samples.External(member));
      map.put("replaced", new Samples.Replaced(member, 0));
      map.put("singles", new Object[] {Samples.Single.INSTANCE, Samples.Single.INSTANCE});
      member.group = map;
      Labelled arrived = route.send(map);
      Samples.External external = (Samples.External) arrived.get("external");
      assertThat(arrived.label).isEqualTo("mine");
      assertThat(external.extra).isEqualTo(9);
      assertThat(((Member) external.part).group).isSameAs(arrived);
      assertThat((Object[]) ((Samples.Hooked) arrived.get("hooked")).part)
          .containsExactly("marker", external.part);
      assertThat(((Samples.Replaced) arrived.get("replaced")).journeys).isEqualTo(1);
      assertThat((Object[]) arrived.get("singles")).containsOnly(Samples.Single.INSTANCE);
    }
  }

  @Test
  void cycleThroughAReplacedObjectIsRefusedUnderKryo() {
    Member member = new Member();
    member.group = new Samples.Replaced(member, 0);
    assertThatThrownBy(() -> Route.KRYO_FORMS.send(member.group))
        .hasMessageContaining("Samples$Replaced is written as another object");
  }

  static final class Awkward implements Serializable {
    int total = 5;
    transient List<Object> story;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("total", 6);
      out.writeFields();
      out.writeShort(7);
      out.writeObject("read");
      out.writeLong(8);
      out.writeObject(new int[0]);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      story = new ArrayList<>();
      in.registerValidation(() -> story.add("low"), 0);
      in.registerValidation(() -> story.add("high"), 1);
      story.add(in.readFields().get("total", -1));
      try {
        in.readObject();
      } catch (OptionalDataException bytesAhead) {
        story.add(bytesAhead.length);
      }
      story.add(in.read(new byte[10]));
      story.add(in.read());
      story.add(in.readObject());
    }
  }

  static final class Reusing implements Serializable {
    transient int[] sum;

    private void writeObject(ObjectOutputStream out) throws IOException {
      int[] buffer = {1};
      out.writeUnshared(buffer);
      buffer[0] = 20;
      out.writeUnshared(buffer);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      sum = new int[] {((int[]) in.readUnshared())[0] + ((int[]) in.readUnshared())[0]};
    }
  }

  @Test
  void hooksMeetAStreamThatBehavesAsJavas() {
    for (Route route : Route.values()) {
      Tuple2<Awkward, String> arrived = route.send(new Tuple2<>(new Awkward(), "after"));
      assertThat(arrived._1().story).containsExactly(6, 2, 2, -1, "read", "high", "low");
      assertThat(arrived._2()).isEqualTo("after");
      assertThat(route.send(new Reusing()).sum).containsExactly(21);
    }
  }

  static final class Refusing implements Serializable {
    private void readObject(ObjectInputStream in) {
      throw new IllegalStateException("refused");
    }
  }

  @Test
  void hooksOwnFailureIsNotTakenForDamage() {
    assertThatThrownBy(() -> Route.JAVA_FORMS.send(new Refusing()))
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("refused");
  }

  static final class Cached extends Samples.Unserializable implements Serializable {
    transient String cache;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      cache = "restored";
    }
  }

  static final class Bag extends AbstractList<String> {
    final List<String> items = new ArrayList<>();
    final String label;

    Bag(String label) {
      this.label = label;
    }

    @Override
    public String get(int index) {
      return items.get(index);
    }

    @Override
    public int size() {
      return items.size();
    }
  }

  @Test
  void kryoStillCopiesTheFieldsThatNoHookSpeaksFor() {
    Cached cached = new Cached();
    cached.origin = "changed";
    Bag bag = new Bag("label");
    bag.items.add("item");
    for (Route route : Route.withKryo()) {
      assertThat(route.send(cached))
          .extracting("origin", "cache")
          .containsExactly("changed", "restored");
      assertThat(route.send(bag)).containsExactly("item");
      assertThat(route.send(bag).label).isEqualTo("label");
    }
  }

  @Property(tries = 200, seed = "5")
  void kryosRoutesDeliverTheSame(@ForAll long seed) {
    Object record = RandomGraphs.of(seed);
    Object byKryo = Route.KRYO_ITSELF.send(record);
    assertThat(words(byKryo)).isEqualTo(words(Route.KRYO_FORMS.send(record)));
  }

  /** Without the order of hash tables, which depends on how they grew. */
  private static List<String> words(Object record) {
    return Stream.of(Portrait.of(record).replaceAll("#\\d+", "#").split("\\s+")).sorted().toList();
  }
}
