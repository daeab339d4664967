package bulti.executor.pipeline;

import bulti.core.closure.Closures;
import bulti.core.function.Rethrow;
import bulti.core.message.BlockId;
import bulti.core.message.BlockUpdates;
import bulti.core.message.DriverPort;
import bulti.core.plan.Storage;
import bulti.core.task.AccumulatorUpdate;
import bulti.core.task.TaskScope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's accumulator updates, in an account for each persisted partition that it computes
 * and one for the rest. A partition can outlive the attempt, or be computed by several, so its
 * updates go to the driver on their own, before anyone can read it from the cache.
 *
 * <p>The user's functions hold one object for each accumulator. It has the state of the account
 * whose code is running, and the states of the others are parked.
 */
public final class AccumulatorLedger {
  private final TaskScope scope;
  private final DriverPort driver;
  private final List<Tracked> tracked = new ArrayList<>();
  private final Account own = new Account(null, null);
  private final Set<Account> unsent = new LinkedHashSet<>();
  private final Set<BlockId> computed = new HashSet<>();
  private Account current = own;

  /** An accumulator as the user's functions hold it. */
  private static final class Tracked {
    final AccumulatorUpdate live;
    byte @Nullable [] empty;

    Tracked(AccumulatorUpdate live) {
      this.live = live;
    }
  }

  private static final class Account {
    final @Nullable BlockId block;

    /** The account of the code that reads the block. */
    final @Nullable Account reader;

    /** A state for each of the first tracked accumulators; none while this account is current. */
    final List<AccumulatorUpdate> parked = new ArrayList<>();

    boolean whole;

    Account(@Nullable BlockId block, @Nullable Account reader) {
      this.block = block;
      this.reader = reader;
    }

    /** A partition that was computed only in part is in no cache, and counts with its reader. */
    Account payer() {
      return whole || reader == null ? this : reader.payer();
    }
  }

  public AccumulatorLedger(TaskScope scope, DriverPort driver) {
    this.scope = scope;
    this.driver = driver;
  }

  public synchronized void track(AccumulatorUpdate update) {
    tracked.add(new Tracked(update));
  }

  /** The same action, adding to the account of the code that asks for it now. */
  public AutoCloseable inCurrentAccount(AutoCloseable action) {
    Account account = current;
    if (account == own) {
      return action;
    }
    return () -> {
      Account outer = enter(account);
      try {
        action.close();
      } finally {
        enter(outer);
      }
    };
  }

  /** Ends a successful attempt, and returns the updates that belong to no persisted partition. */
  public synchronized List<byte[]> close() throws IOException {
    enter(own);
    for (Account account : List.copyOf(unsent)) {
      if (account.whole) {
        send(account, true);
      }
    }
    List<byte[]> updates = withdraw(own);
    for (Tracked each : tracked) {
      updates.add(Closures.serialize(each.live));
    }
    return updates;
  }

  /** Opens a persisted partition, which the cache has {@code compute} make if it lacks it. */
  Iterator<@Nullable Object> open(
      PartitionCache cache,
      BlockId block,
      Storage storage,
      Supplier<Iterator<@Nullable Object>> compute) {
    Account reader = current;
    try {
      return cache.getOrCompute(
          block,
          storage,
          scope,
          () -> {
            // The account stays current while the cache fills, which spares a switch for each
            // record.
            Account account = new Account(block, reader);
            enter(account);
            return new Computation(account, compute.get());
          });
    } finally {
      enter(reader);
    }
  }

  /** Makes an account the current one, and returns the one that was. */
  private Account enter(Account account) {
    Account left = current;
    return left == account ? left : switchTo(account);
  }

  private synchronized Account switchTo(Account account) {
    Account left = current;
    if (left != account && !tracked.isEmpty()) {
      while (account.parked.size() < tracked.size()) {
        account.parked.add(emptyState(tracked.get(account.parked.size())));
      }
      for (int index = 0; index < tracked.size(); index++) {
        AccumulatorUpdate state = account.parked.get(index);
        tracked.get(index).live.exchange(state);
        left.parked.add(state);
      }
      account.parked.clear();
      unsent.add(left);
    }
    current = account;
    return left;
  }

  /** Made through bytes, since a user's {@code copy} may share objects with the original. */
  private AccumulatorUpdate emptyState(Tracked accumulator) {
    try {
      if (accumulator.empty == null) {
        accumulator.empty =
            Closures.serialize(read(Closures.serialize(accumulator.live)).emptied());
      }
      return read(accumulator.empty);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  private AccumulatorUpdate read(byte[] update) throws IOException {
    return (AccumulatorUpdate) Closures.deserialize(update, scope.executor().loader());
  }

  /** The account is not the current one. */
  private synchronized void finish(Account account) {
    if (scope.isCutShort()) {
      return;
    }
    account.whole = true;
    try {
      send(account, false);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  private void send(Account account, boolean atTaskEnd) throws IOException {
    List<byte[]> updates = withdraw(account);
    BlockId block = account.block;
    // A cartesian product computes a partition that does not fit once for each of its rows.
    if (block != null && !updates.isEmpty() && (atTaskEnd || computed.add(block))) {
      driver.blockComputed(new BlockUpdates(scope.identity().id(), block, atTaskEnd, updates));
    }
  }

  /** Takes the parked states that count with this account. */
  private List<byte[]> withdraw(Account payer) throws IOException {
    List<byte[]> updates = new ArrayList<>();
    for (Iterator<Account> accounts = unsent.iterator(); accounts.hasNext(); ) {
      Account account = accounts.next();
      if (account.payer() == payer) {
        for (AccumulatorUpdate state : account.parked) {
          updates.add(Closures.serialize(state));
        }
        account.parked.clear();
        accounts.remove();
      }
    }
    return updates;
  }

  /** A partition's records. Those that the cache has no room for are made while they are read. */
  private final class Computation implements Iterator<@Nullable Object> {
    private final Account account;
    private final Iterator<@Nullable Object> records;
    private boolean ended;

    Computation(Account account, Iterator<@Nullable Object> records) {
      this.account = account;
      this.records = records;
    }

    @Override
    public boolean hasNext() {
      if (ended) {
        return false;
      }
      Account outer = enter(account);
      try {
        ended = !records.hasNext();
      } finally {
        leave(outer);
      }
      return !ended;
    }

    @Override
    public @Nullable Object next() {
      Account outer = enter(account);
      try {
        return records.next();
      } finally {
        enter(outer);
      }
    }

    @Override
    public void forEachRemaining(Consumer<? super @Nullable Object> action) {
      if (ended) {
        return;
      }
      Account outer = enter(account);
      try {
        records.forEachRemaining(
            record -> {
              enter(outer);
              action.accept(record);
              enter(account);
            });
        ended = true;
      } finally {
        leave(outer);
      }
    }

    private void leave(Account outer) {
      enter(ended && outer == account ? Objects.requireNonNull(account.reader) : outer);
      if (ended) {
        finish(account);
      }
    }
  }
}
