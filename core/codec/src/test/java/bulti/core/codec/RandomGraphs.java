package bulti.core.codec;

import bulti.core.codec.Samples.Node;
import bulti.core.group.Group;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;

/** Seeded records of every kind, with shared parts and cycles. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete", "UnnecessaryStringBuilder"})
final class RandomGraphs {
  private final Random random;
  private final boolean withHooks;
  private final boolean withCycles;
  private final List<Object> made = new ArrayList<>();

  private RandomGraphs(long seed, boolean withHooks, boolean withCycles) {
    this.withCycles = withCycles;
    this.random = new Random(seed);
    this.withHooks = withHooks;
  }

  static Object of(long seed) {
    return new RandomGraphs(seed, seed % 3 == 0, true).next(3);
  }

  /** Holds nothing that only Java serialization can write. */
  static Object withoutHooks(long seed) {
    return new RandomGraphs(seed, false, false).next(3);
  }

  private Object next(int depth) {
    if (!made.isEmpty() && random.nextInt(8) == 0) {
      return made.get(random.nextInt(made.size()));
    }
    Object value =
        depth == 0 || random.nextInt(6) == 0
            ? leaf()
            : withHooks && random.nextInt(4) == 0
                ? hooked(depth - 1)
                : random.nextBoolean() ? holder(depth - 1) : collection(depth - 1);
    made.add(value);
    return value;
  }

  private Object leaf() {
    long bits = random.nextLong() >> random.nextInt(64);
    return switch (random.nextInt(30)) {
      case 0 -> null;
      case 1 -> new Samples.Primitives(random.nextLong(), text());
      case 2 -> new byte[] {(byte) bits, 2};
      case 3 -> random.ints(random.nextInt(5)).toArray();
      case 4 -> new double[] {Double.NaN, -0.0, (double) bits};
      case 5 -> new boolean[] {true, bits < 0};
      case 6 -> text().toCharArray();
      case 7 ->
          new Object[] {new float[] {(float) bits}, new short[] {(short) bits}, new long[] {bits}};
      case 8 ->
          new BigDecimal(
              new BigInteger(random.nextInt(100), random).negate(), random.nextInt(9) - 4);
      case 9 -> new BigInteger(random.nextInt(100), random);
      case 10 -> new Date(bits >> 16);
      case 11 -> Timestamp.from(instant());
      case 12 -> new java.sql.Date(bits >> 24);
      case 13 -> Duration.ofNanos(bits);
      case 14 -> LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
      case 15 -> instant().atOffset(ZoneOffset.ofHours(random.nextInt(20) - 10));
      case 16 -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L));
      case 17 -> bits < 0 ? int.class : Samples.class;
      case 18 -> Samples.Single.INSTANCE;
      case 20 -> instant().atZone(ZoneId.of(bits < 0 ? "Europe/Paris" : "+09:00"));
      case 21 -> YearMonth.of((int) (bits % 5000), random.nextInt(1, 13));
      case 22 -> new StringBuilder(text());
      case 23 -> {
        BitSet flags = bits < 0 ? new BitSet(300) : new BitSet();
        random.ints(random.nextInt(3), 0, 400).forEach(flags::set);
        yield flags;
      }
      case 24 -> EnumSet.of(Samples.Suit.HEARTS);
      case 25 -> new EnumMap<>(Map.of(Samples.Suit.HEARTS, bits));
      case 19 -> Collections.emptyList();
      default -> key();
    };
  }

  /** A value whose hash is the same for its copies. */
  private Object key() {
    long bits = random.nextLong() >> random.nextInt(64);
    return switch (random.nextInt(13)) {
      case 0 -> Long.valueOf(bits);
      case 1 -> Integer.valueOf((int) bits);
      case 2 -> Double.valueOf(Double.longBitsToDouble(bits));
      case 3 -> Float.valueOf((float) bits);
      case 4 -> Short.valueOf((short) bits);
      case 5 -> Byte.valueOf((byte) bits);
      case 6 -> Character.valueOf((char) bits);
      case 7 -> new UUID(bits, ~bits);
      case 8 -> instant();
      case 9 -> LocalDate.ofEpochDay(bits % 100_000);
      case 10 -> new Samples.Card(Samples.Suit.HEARTS, (int) bits, text(), -0.0, 'x');
      case 11 -> random.nextBoolean() ? Samples.Suit.CLUBS : Samples.Suit.HEARTS;
      default -> text();
    };
  }

  private Object holder(int depth) {
    return switch (random.nextInt(13)) {
      case 0 -> new Samples.Derived(random.nextLong(), next(depth));
      case 1 -> new Samples.Heir(next(depth));
      case 2 -> new Samples.Replaced(next(depth), 0);
      case 3 -> new Samples.Aging(next(depth), random.nextInt(2));
      case 4 -> new Samples.Counted(next(depth), 0);
      case 5 -> new Tuple3<>(next(depth), key(), next(depth));
      case 6 -> Option.apply(next(depth));
      case 7 -> new String[][] {{text(), null}, {}};
      case 8 -> lambda(next(depth));
      case 9 -> {
        if (!withCycles) {
          yield new Node(next(depth), null);
        }
        Node ring = new Node(null, null);
        ring.next = new Node(next(depth), ring);
        ring.left = new Object[] {ring, new Tuple2<>(ring.next, next(depth))};
        yield ring;
      }
      default -> new Tuple2<>(next(depth), next(depth));
    };
  }

  private static Samples.Task lambda(Object captured) {
    return () -> captured;
  }

  private Object hooked(int depth) {
    return switch (random.nextInt(6)) {
      case 0 -> new Samples.Hooked(next(depth));
      case 1 -> new Samples.External(next(depth));
      case 2 -> new Samples.Selective(next(depth));
      case 3 -> new StringBuffer(text());
      case 4 -> fill(new HashMap<>(4, 8f), depth);
      default -> fill(new ConcurrentHashMap<>(), 0);
    };
  }

  private Object collection(int depth) {
    List<Object> parts = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      parts.add(next(depth));
    }
    List<Object> keys = Stream.generate(this::key).limit(random.nextInt(26)).toList();
    List<String> words = Stream.generate(this::text).limit(random.nextInt(6)).toList();
    return switch (random.nextInt(18)) {
      case 0 -> new LinkedList<>(parts);
      case 1 -> new ArrayDeque<>(keys);
      case 2 -> new HashSet<>(keys);
      case 3 -> new LinkedHashSet<>(keys);
      case 4 -> addAll(new TreeSet<>(Comparator.<String>reverseOrder()), words);
      case 5 -> addAll(new PriorityQueue<>(String.CASE_INSENSITIVE_ORDER), words);
      case 6 -> List.of(words.toArray());
      case 7 -> parts.stream().toList();
      case 8 -> Set.copyOf(keys);
      case 9 -> Arrays.asList(parts.toArray());
      case 10 -> Collections.unmodifiableList(parts);
      case 11 -> fill(new HashMap<>(), depth);
      case 12 -> fill(new LinkedHashMap<>(4, 0.75f, random.nextBoolean()), depth);
      case 13 -> Map.copyOf(fill(new HashMap<>(), 0));
      case 14 -> new TreeMap<>(Map.of(text(), parts));
      case 15 -> Group.of(parts.toArray());
      case 16 -> Collections.singletonList(next(depth));
      default -> parts;
    };
  }

  private static Object addAll(Collection<String> target, List<String> words) {
    target.addAll(words);
    return target;
  }

  private Map<Object, Object> fill(Map<Object, Object> map, int depth) {
    for (int i = random.nextInt(26); i > 0; i--) {
      map.put(key(), depth > 0 && i < 3 ? next(depth) : text());
    }
    return map;
  }

  private Instant instant() {
    return Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
  }

  private String text() {
    int limit = random.nextInt(4) == 0 ? 0x10000 : 0x100;
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(random.nextInt(8) == 0 ? 300 : 6); i > 0; i--) {
      text.append((char) random.nextInt(limit));
    }
    return text.toString();
  }
}
