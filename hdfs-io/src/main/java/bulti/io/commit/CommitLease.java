package bulti.io.commit;

import bulti.core.jvm.Threads;
import bulti.io.commit.DriverProcess.State;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Lets the saves into one folder commit one after another.
 *
 * <p>A save raises a flag in {@code _temporary}, and holds the lease if it then sees no other. This
 * needs no atomic operation, so it serves on object stores too. The flag's name has the time of its
 * last renewal. One that has grown old, or whose process is gone, is removed; should that driver
 * live, its next renewal fails.
 */
final class CommitLease {
  private static final String INFIX = ".lease-";
  private static final long RENEW_MILLIS = 2_000;
  private static final long EXPIRE_MILLIS = 30_000;

  private final Staging staging;
  private @Nullable String flag;
  private long renewed;

  CommitLease(Staging staging) {
    this.staging = staging;
  }

  void acquire() throws IOException {
    while (true) {
      raise();
      if (!hasRival(true)) {
        return;
      }
      release();
      pause();
    }
  }

  /** Waits until no save holds the lease, and changes nothing. */
  void awaitVacancy() throws IOException {
    while (hasRival(false)) {
      pause();
    }
  }

  static void pause() throws IOException {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(10, 200));
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while waiting for another save.");
    }
  }

  /** To be called before each change. It fails if the lease has passed to another save. */
  void keep() throws IOException {
    String held = flag;
    if (held == null || System.currentTimeMillis() - renewed < RENEW_MILLIS) {
      return;
    }
    if (!staging.exists(held)) {
      throw new IOException(
          "The commit stood still for so long that another save took over " + staging + ".");
    }
    raise();
    staging.delete(held);
  }

  void release() throws IOException {
    if (flag != null) {
      staging.delete(flag);
      flag = null;
    }
  }

  private void raise() throws IOException {
    renewed = System.currentTimeMillis();
    flag = staging.mark() + INFIX + renewed;
    staging.create(flag).close();
  }

  private boolean hasRival(boolean removesDead) throws IOException {
    List<String> names = staging.names();
    for (String name : names) {
      int at = name.lastIndexOf(INFIX);
      String time = name.substring(at < 0 ? name.length() : at + INFIX.length());
      if (name.equals(flag) || !time.matches("\\d{1,18}")) {
        continue;
      }
      OtherSave rival = OtherSave.of(name);
      if (rival.driver() != State.ENDED
          && (isRecent(Long.parseLong(time)) || showsLife(rival.mark(), names))) {
        return true;
      }
      if (removesDead) {
        staging.delete(name);
      }
    }
    return false;
  }

  /** One step of a commit may take long, as a copy on an object store does. */
  private static boolean showsLife(String mark, List<String> names) {
    return names.stream()
        .filter(name -> name.startsWith(mark + SignOfLife.INFIX))
        .anyMatch(name -> isRecent(OtherSave.of(name).lastSeen()));
  }

  private static boolean isRecent(long time) {
    return Math.abs(System.currentTimeMillis() - time) < EXPIRE_MILLIS;
  }
}
