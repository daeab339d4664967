package bulti.driver.status;

import bulti.core.message.BlockStatus;
import bulti.driver.event.PlanNodeInfo;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is cached of one persisted dataset. */
public final class CacheStatus {
  private final Map<String, Map<Integer, BlockStatus>> blocks = new TreeMap<>();
  private PlanNodeInfo info;
  private long evictions;
  private long movesToDisk;
  private long bytes;
  private long peakBytes;

  /** What one executor, or all of them, hold. */
  public record Holding(long blocks, long memoryBytes, long diskBytes) {
    public static final Holding NONE = new Holding(0, 0, 0);

    public Holding plus(Holding other) {
      return new Holding(
          blocks + other.blocks, memoryBytes + other.memoryBytes, diskBytes + other.diskBytes);
    }
  }

  CacheStatus(PlanNodeInfo info) {
    this.info = info;
  }

  void seen(PlanNodeInfo latest) {
    info = latest;
  }

  void update(String executor, BlockStatus status) {
    Map<Integer, BlockStatus> held = blocks.computeIfAbsent(executor, id -> new HashMap<>());
    int partition = status.block().partition();
    bytes -= sizeOf(held.remove(partition));
    if (status.held()) {
      held.put(partition, status);
      bytes += sizeOf(status);
      peakBytes = Math.max(peakBytes, bytes);
    }
    evictions += status.state() == BlockStatus.State.EVICTED ? 1 : 0;
    movesToDisk += status.state() == BlockStatus.State.MOVED_TO_DISK ? 1 : 0;
  }

  void executorGone(String executor) {
    Holding lost = on(executor);
    bytes -= lost.memoryBytes + lost.diskBytes;
    blocks.remove(executor);
  }

  private static long sizeOf(@Nullable BlockStatus status) {
    return status == null ? 0 : status.memoryBytes() + status.diskBytes();
  }

  public PlanNodeInfo info() {
    return info;
  }

  /** The user's name for the dataset, or else its operation. */
  public String name() {
    return Objects.requireNonNullElse(info.name(), info.site().operation());
  }

  public Holding on(String executor) {
    Holding sum = Holding.NONE;
    for (BlockStatus block : blocks.getOrDefault(executor, Map.of()).values()) {
      sum = sum.plus(new Holding(1, block.memoryBytes(), block.diskBytes()));
    }
    return sum;
  }

  public Holding inAll() {
    return blocks.keySet().stream().map(this::on).reduce(Holding.NONE, Holding::plus);
  }

  /** How many partitions are held somewhere. */
  public long partitions() {
    return blocks.values().stream().flatMap(held -> held.keySet().stream()).distinct().count();
  }

  /** How often a partition was dropped for lack of room, or found none. */
  public long evictions() {
    return evictions;
  }

  public long movesToDisk() {
    return movesToDisk;
  }

  public long peakBytes() {
    return peakBytes;
  }

  boolean isEmpty() {
    return bytes == 0;
  }
}
