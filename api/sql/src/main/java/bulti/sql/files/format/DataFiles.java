package bulti.sql.files.format;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileRange;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import bulti.operators.ApiCall;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Files to read, which it cuts and packs into the partitions that Spark makes of them. */
public record DataFiles(Store store, List<DataFile> files, Settings settings) {
  /**
   * One file.
   *
   * @param blank what each of its rows begins as: nulls, and the values that its folders give
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record DataFile(Entry entry, @Nullable Object[] blank) {}

  /** Makes the records of one range, each row as a copy of {@code blank}. */
  @FunctionalInterface
  public interface RangeReader extends Serializable {
    Iterator<?> read(FileRange range, @Nullable Object[] blank, TaskScope scope);
  }

  public DataFiles only(DataFile file) {
    return new DataFiles(store, List.of(file), settings);
  }

  public PlanNode read(ApiCall call, Predicate<String> isSplittable, RangeReader reader) {
    long openCost = settings.get(FileSettings.OPEN_COST);
    long total = files.stream().mapToLong(file -> file.entry().length() + openCost).sum();
    int least =
        settings.find(FileSettings.MIN_PARTITIONS).orElseGet(call.engine()::defaultParallelism);
    long share = Math.max(openCost, total / Math.max(1, least));
    long size = Math.max(1, Math.min(settings.get(FileSettings.MAX_PARTITION_BYTES), share));
    return call.read(new Packs(pack(cut(isSplittable, size), size, openCost), reader));
  }

  /** The longest pieces come first. */
  private List<Piece> cut(Predicate<String> isSplittable, long size) {
    List<Piece> pieces = new ArrayList<>();
    for (DataFile file : files) {
      long length = file.entry().length();
      long step = isSplittable.test(file.entry().path()) ? size : length;
      for (long start = 0; start < length; start += step) {
        FileRange range = FileRange.of(file.entry(), start, Math.min(length, start + step));
        pieces.add(new Piece(range, file.blank()));
      }
    }
    pieces.sort(Comparator.comparingLong(piece -> -piece.range.length()));
    return pieces;
  }

  private static List<Pack> pack(List<Piece> pieces, long size, long openCost) {
    List<Pack> packs = new ArrayList<>();
    long filled = 0;
    for (Piece piece : pieces) {
      if (packs.isEmpty() || filled + piece.range.length() > size) {
        packs.add(new Pack());
        filled = 0;
      }
      packs.get(packs.size() - 1).pieces.add(piece);
      filled += piece.range.length() + openCost;
    }
    return packs;
  }

  // These are no records, because those are slow to deserialize in a cold JVM.

  private static final class Piece implements Serializable {
    private static final long serialVersionUID = 1;

    final FileRange range;
    final @Nullable Object[] blank;

    Piece(FileRange range, @Nullable Object[] blank) {
      this.range = range;
      this.blank = blank;
    }
  }

  private static final class Pack implements Split {
    private static final long serialVersionUID = 1;
    private static final int MOST_HOSTS = 3;

    final List<Piece> pieces = new ArrayList<>();

    @Override
    public List<String> hosts() {
      Map<String, Long> held = new LinkedHashMap<>();
      for (Piece piece : pieces) {
        piece.range.hosts().forEach(host -> held.merge(host, piece.range.length(), Long::sum));
      }
      List<String> hosts = new ArrayList<>(held.keySet());
      hosts.sort(Comparator.comparingLong(host -> -held.getOrDefault(host, 0L)));
      return hosts.subList(0, Math.min(MOST_HOSTS, hosts.size()));
    }
  }

  private static final class Packs implements Source {
    private static final long serialVersionUID = 1;

    private final transient List<Pack> packs;
    private final RangeReader reader;

    Packs(List<Pack> packs, RangeReader reader) {
      this.packs = packs;
      this.reader = reader;
    }

    @Override
    public List<Pack> splits() {
      return packs;
    }

    @Override
    public Iterator<Object> read(Split split, TaskScope scope) {
      Iterator<Piece> pieces = ((Pack) split).pieces.iterator();
      return new Iterator<>() {
        private Iterator<?> current = Collections.emptyIterator();

        @Override
        public boolean hasNext() {
          while (!current.hasNext()) {
            if (!pieces.hasNext()) {
              return false;
            }
            Piece piece = pieces.next();
            current = reader.read(piece.range, piece.blank, scope);
          }
          return true;
        }

        @Override
        public Object next() {
          if (!hasNext()) {
            throw new NoSuchElementException();
          }
          return current.next();
        }

        @Override
        public void forEachRemaining(Consumer<? super Object> action) {
          while (hasNext()) {
            current.forEachRemaining(action);
          }
        }
      };
    }
  }
}
