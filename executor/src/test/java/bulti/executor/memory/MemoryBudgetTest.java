package bulti.executor.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final long MIB = 1 << 20;

  private final MemoryBudget budget = new MemoryBudget(100 * MIB, 2);

  @Test
  void aTaskLeavesRoomForTheOtherSlot() {
    Reservation first = new TaskMemory(budget).reserve();
    assertThat(first.covers(25 * MIB)).isTrue();
    assertThat(first.covers(50 * MIB)).isFalse();
    assertThat(new TaskMemory(budget).reserve().covers(25 * MIB)).isTrue();
  }

  @Test
  void workEvictsTheCacheButNotItsProtectedHalf() {
    AtomicLong evicted = new AtomicLong();
    budget.evictWith(
        bytes -> {
          evicted.addAndGet(bytes);
          budget.releaseCached(bytes);
        });
    assertThat(budget.tryCache(100 * MIB)).isTrue();
    Reservation table = new TaskMemory(budget).reserve();

    assertThat(table.covers(10 * MIB)).isTrue();
    assertThat(table.covers(30 * MIB)).isFalse();
    assertThat(evicted.get()).isBetween(10 * MIB, 50 * MIB);
    assertThat(budget.tryCache(1)).isFalse();
  }

  @Test
  void aTaskThatEndsGivesEverythingBack() {
    TaskMemory task = new TaskMemory(budget);
    Reservation table = task.reserve();
    table.force(90 * MIB);
    task.close();
    table.release();

    assertThat(budget.tryCache(100 * MIB)).isTrue();
    assertThat(budget.tryCache(1)).isFalse();
  }
}
