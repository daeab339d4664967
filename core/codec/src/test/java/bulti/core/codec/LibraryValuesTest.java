package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultimap;
import com.google.common.collect.TreeMultiset;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.URI;
import java.text.DecimalFormat;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Currency;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.apache.commons.collections4.bag.HashBag;
import org.apache.commons.collections4.bidimap.DualHashBidiMap;
import org.apache.commons.collections4.map.CaseInsensitiveMap;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.commons.collections4.multimap.ArrayListValuedHashMap;
import org.apache.commons.collections4.queue.CircularFifoQueue;
import org.apache.commons.collections4.trie.PatriciaTrie;
import org.assertj.core.api.SoftAssertions;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64Bitmap;
import scala.jdk.javaapi.CollectionConverters;

@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "IdentityHashMapUsage"})
class LibraryValuesTest {
  private static final List<Integer> NUMBERS = List.of(3, 1, 2);
  private static final Map<String, Integer> COUNTS = new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3));

  static final class Holder implements Serializable {
    final Object first;
    final Object second;

    Holder(Object both) {
      first = both;
      second = both;
    }
  }

  /** Not serializable. */
  record Point(int x) {}

  @Test
  void guavaArrives() {
    ImmutableListMultimap<String, Integer> pairs = ImmutableListMultimap.of("a", 1, "a", 2, "b", 3);
    ImmutableTable<String, Integer, String> table =
        ImmutableTable.<String, Integer, String>builder().put("r", 1, "x").put("s", 2, "y").build();
    arriveAsByJava(
        pairs,
        ArrayListMultimap.create(pairs),
        HashMultimap.create(pairs),
        LinkedListMultimap.create(pairs),
        LinkedHashMultimap.create(pairs),
        TreeMultimap.create(pairs),
        ImmutableSetMultimap.copyOf(pairs),
        ImmutableList.copyOf(NUMBERS),
        ImmutableList.of(),
        ImmutableList.copyOf(NUMBERS).reverse(),
        ImmutableSet.copyOf(NUMBERS),
        ImmutableSortedSet.copyOf(Ordering.natural().reverse(), NUMBERS),
        ImmutableMap.copyOf(COUNTS),
        ImmutableMap.copyOf(COUNTS).keySet(),
        ImmutableSortedMap.copyOf(COUNTS),
        ImmutableBiMap.copyOf(COUNTS),
        HashBiMap.create(COUNTS),
        HashBiMap.create(COUNTS).inverse(),
        HashMultiset.create(NUMBERS),
        TreeMultiset.create(NUMBERS),
        ConcurrentHashMultiset.create(NUMBERS),
        table,
        HashBasedTable.create(table),
        Range.atLeast(3),
        ImmutableRangeSet.of(Range.closed(1, 2)),
        Sets.immutableEnumSet(TimeUnit.DAYS, TimeUnit.HOURS),
        com.google.common.base.Optional.absent(),
        com.google.common.base.Optional.of(1));
  }

  @Test
  void otherLibrariesArrive() {
    Value text = Value.newBuilder().setStringValue("text").build();
    Value list =
        Value.newBuilder()
            .setListValue(ListValue.newBuilder().addValues(text).addValues(text))
            .build();
    DateTime time = new DateTime(1_000_000_000_000L, DateTimeZone.forID("Asia/Seoul"));
    RoaringBitmap bitmap = RoaringBitmap.bitmapOfRange(5, 100_000);
    bitmap.add(1 << 30);
    arriveAsByJava(
        Struct.newBuilder().putFields("a", text).putFields("b", list).build(),
        BytesValue.of(ByteString.copyFromUtf8("bytes")),
        time,
        time.toLocalDate(),
        time.toLocalDate().toInterval(DateTimeZone.UTC),
        org.joda.time.Period.days(3),
        bitmap,
        Roaring64Bitmap.bitmapOf(1, 1L << 40),
        new HashBag<>(NUMBERS),
        new DualHashBidiMap<>(COUNTS),
        new CaseInsensitiveMap<>(COUNTS),
        new LRUMap<>(COUNTS),
        new ArrayListValuedHashMap<>(COUNTS),
        new CircularFifoQueue<>(NUMBERS),
        new PatriciaTrie<>(COUNTS));
  }

  @Test
  void scalaArrives() {
    var numbers = CollectionConverters.asScala(new ArrayList<>(NUMBERS));
    arriveAsByJava(
        numbers.toList(),
        numbers.toVector(),
        numbers.toSet(),
        scala.collection.immutable.HashSet.from(numbers),
        scala.collection.mutable.ArrayBuffer.from(numbers),
        scala.collection.mutable.HashMap.from(CollectionConverters.asScala(COUNTS)),
        scala.collection.immutable.Map.from(CollectionConverters.asScala(COUNTS)),
        scala.math.BigDecimal.valueOf(1.5),
        scala.math.BigInt.apply(7),
        new scala.util.Left<>(1),
        CollectionConverters.asJava(numbers.toList()));
    for (Route route : Route.values()) {
      for (Object single :
          List.of(
              scala.None$.MODULE$,
              scala.collection.immutable.Nil$.MODULE$,
              scala.runtime.BoxedUnit.UNIT)) {
        assertThat(route.send(new Holder(single)).second).isSameAs(single);
      }
    }
  }

  @Test
  void jdkValuesArrive() throws Exception {
    TreeMap<String, Integer> tree = new TreeMap<>(COUNTS);
    Properties properties = new Properties();
    properties.put("k", "v");
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("Asia/Seoul"), Locale.FRANCE);
    calendar.setTimeInMillis(1_000_000_000_000L);
    LongAdder adder = new LongAdder();
    adder.add(4);
    // In the hour that the clocks repeat.
    ZonedDateTime twice = Instant.parse("2020-10-25T01:30:00Z").atZone(ZoneId.of("Europe/Paris"));
    arriveAsByJava(
        tree.descendingMap(),
        tree.headMap("c"),
        tree.tailMap("b", true),
        new TreeSet<>(NUMBERS).descendingSet(),
        Collections.unmodifiableSortedMap(tree),
        Collections.synchronizedMap(new HashMap<>(COUNTS)),
        Collections.synchronizedList(new ArrayList<>(NUMBERS)),
        Collections.nCopies(3, "a"),
        Collections.checkedList(new ArrayList<>(NUMBERS), Integer.class),
        Collections.newSetFromMap(new HashMap<>()),
        new ConcurrentHashMap<>(COUNTS),
        new ConcurrentHashMap<>(COUNTS).keySet(),
        new ConcurrentSkipListMap<>(COUNTS),
        new ConcurrentSkipListSet<>(NUMBERS),
        new CopyOnWriteArrayList<>(NUMBERS),
        new CopyOnWriteArraySet<>(NUMBERS),
        new ConcurrentLinkedQueue<>(NUMBERS),
        new LinkedBlockingQueue<>(NUMBERS),
        new ArrayBlockingQueue<>(5, true, NUMBERS),
        new PriorityBlockingQueue<>(NUMBERS),
        new Hashtable<>(COUNTS),
        new Vector<>(NUMBERS),
        properties,
        new IdentityHashMap<>(Map.of(TimeUnit.DAYS, 1)),
        calendar,
        calendar.getTimeZone(),
        Locale.forLanguageTag("sr-Latn-RS"),
        Currency.getInstance("KRW"),
        Pattern.compile("a+b"),
        URI.create("hdfs://name/a?b"),
        new java.io.File("a/b"),
        InetAddress.getByAddress("name", new byte[] {1, 2, 3, 4}),
        new AtomicLong(4),
        new AtomicReference<>("a"),
        new AtomicIntegerArray(new int[] {1, 2}),
        new AtomicReferenceArray<>(new String[] {"a"}),
        adder,
        twice,
        Period.ofDays(3),
        new java.sql.Time(1000),
        new StringBuffer("text"));
    for (Route route : Route.values()) {
      assertThat(route.send(new Random(1)).nextLong()).isEqualTo(new Random(1).nextLong());
      assertThat(route.send(new DecimalFormat("0.00")).format(1)).hasSize(4);
      assertThat(route.send(new SimpleDateFormat("yyyy", Locale.US)).format(calendar.getTime()))
          .isEqualTo("2001");
      Exception sent = new IOException("outer", new IllegalStateException("inner"));
      sent.addSuppressed(new Error("aside"));
      Exception arrived = route.send(sent);
      assertThat(arrived)
          .hasMessage("outer")
          .hasRootCauseMessage("inner")
          .hasSuppressedException(new Error("aside"));
      assertThat(arrived.getStackTrace()).isEqualTo(sent.getStackTrace());
    }
  }

  @Test
  void viewsArriveWithTheirContentUnderKryo() {
    TreeMap<String, Integer> tree = new TreeMap<>(COUNTS);
    Map<String, Integer> hashed = new HashMap<>(COUNTS);
    Struct message =
        Struct.newBuilder().putFields("a", Value.newBuilder().setBoolValue(true).build()).build();
    List<Object> views =
        List.of(
            new ArrayList<>(NUMBERS).subList(1, 3),
            new LinkedList<>(NUMBERS).subList(1, 3),
            NUMBERS.subList(1, 3),
            Arrays.asList(1, 2, 3).subList(0, 2),
            Collections.unmodifiableList(new ArrayList<>(NUMBERS).subList(1, 3)),
            hashed.keySet(),
            hashed.values(),
            hashed.entrySet(),
            tree.descendingKeySet(),
            tree.values(),
            tree.firstEntry(),
            tree.entrySet().iterator().next(),
            Collections.unmodifiableMap(hashed).entrySet(),
            new ConcurrentSkipListMap<>(COUNTS).keySet(),
            Sets.union(hashed.keySet(), Set.of("z")),
            ArrayListMultimap.create(ImmutableListMultimap.of("a", 1)).asMap(),
            ArrayListMultimap.create(ImmutableListMultimap.of("a", 1)).get("a"),
            Lists.partition(new ArrayList<>(NUMBERS), 2),
            message.getFieldsMap(),
            Optional.of(ImmutableList.of(new Point(1))),
            ArrayListMultimap.create(ImmutableListMultimap.of(new Point(1), new Point(2))),
            CollectionConverters.asScala(List.of(new Point(1))).toList());
    SoftAssertions.assertSoftly(
        softly -> {
          for (Route route : Route.withKryo()) {
            for (Object view : views) {
              softly
                  .assertThatCode(
                      () ->
                          assertThat(route.send(new Holder(view)).second)
                              .hasToString(view.toString()))
                  .as("%s by %s", view.getClass(), route)
                  .doesNotThrowAnyException();
            }
          }
        });
  }

  private static void arriveAsByJava(Object... values) {
    SoftAssertions.assertSoftly(
        softly -> {
          for (Object value : values) {
            for (Route route : Route.values()) {
              softly
                  .assertThatCode(() -> arrivesAsByJava(value, route))
                  .as("%s by %s", value.getClass(), route)
                  .doesNotThrowAnyException();
            }
          }
        });
  }

  private static void arrivesAsByJava(Object value, Route route) throws Exception {
    Object expected = Journey.byJava(value);
    Holder holder = route.send(new Holder(value));
    for (Object arrived : List.of(route.send(value), holder.first, holder.second)) {
      assertThat(arrived).hasSameClassAs(expected).hasToString(expected.toString());
      if (expected.equals(value)) {
        assertThat(arrived).isEqualTo(value).hasSameHashCodeAs(value);
      }
    }
  }
}
