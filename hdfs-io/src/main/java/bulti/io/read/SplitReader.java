package bulti.io.read;

import bulti.core.function.Rethrow;
import bulti.core.log.Log;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.task.InputProgress;
import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskScope;
import bulti.io.store.UnavailableException;
import com.google.common.base.Throwables;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.fs.ChecksumException;
import org.jspecify.annotations.Nullable;

/**
 * The records of one split. It counts them, names the file in every failure, stops when the task is
 * cancelled, and closes the file as soon as it has been read.
 */
public abstract class SplitReader<T> implements Iterator<T>, Closeable, InputProgress {
  protected final TaskScope scope;
  protected final TaskMetrics metrics;

  /** What is being read, for messages. */
  protected String name;

  /** The task holds this list, and so a closed reader no longer: a cartesian opens thousands. */
  private final List<Closeable> unclosed = new ArrayList<>(1);

  /** The number of records given out. */
  protected long given;

  private @Nullable Settings skips;
  private @Nullable T ahead;
  private boolean opened;
  private boolean closed;
  private boolean failed;

  protected SplitReader(String name, TaskScope scope) {
    this.name = name;
    this.scope = scope;
    this.metrics = scope.metrics();
  }

  /** Opens the input. Called once, before {@link #fetch}. */
  protected void open() throws IOException {}

  /** The next record, or null at the end. */
  protected abstract @Nullable T fetch() throws IOException;

  /** Closes what {@link #open} opened, even if that failed half way. Called once. */
  protected void release() throws IOException {}

  /** Whether the settings that skip missing and corrupt files apply. */
  protected boolean isSkippable() {
    return true;
  }

  /**
   * Whether a decoder rejected the file's bytes. That is so unless the failure is marked as {@link
   * UnavailableException}, as a reader must have every failure of its file system, or is for lack
   * of a class.
   */
  protected boolean isDamage(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof UnavailableException
          || cause instanceof FileNotFoundException
          || cause instanceof InterruptedIOException
          || cause instanceof ReflectiveOperationException
          || cause instanceof LinkageError) {
        return false;
      }
    }
    return true;
  }

  /** What is being read. */
  public final String name() {
    return name;
  }

  /** The file that the last record is of: in an archive, its member. */
  public String member() {
    return name;
  }

  /** Has these settings decide on missing and corrupt files, in place of the executor's. */
  public final SplitReader<T> skipping(Settings settings) {
    skips = settings;
    return this;
  }

  /** Such as "x.csv as far as line 3"; null if this record, counted from 1, has no known place. */
  protected @Nullable String reached(long record) {
    return null;
  }

  /** Whether a record has been fetched that is not given out yet. */
  protected final boolean isAhead() {
    return ahead != null;
  }

  @Override
  public final boolean isOpen() {
    return !closed;
  }

  @Override
  public final String describe(long record) {
    if (failed || given == 0) {
      return ""; // A reader's own failure names its file.
    }
    boolean known = record > 0 && record <= given;
    if (closed && !known) {
      return "It had read all its records from " + name + ".";
    }
    String reached = reached(known ? record : given);
    return (reached == null ? "It was reading " + name : "It had read " + reached) + ".";
  }

  @Override
  public final boolean hasNext() {
    if (ahead == null && !closed) {
      ahead = advance();
    }
    return ahead != null;
  }

  @Override
  public final T next() {
    T record = hasNext() ? ahead : null;
    if (record == null) {
      throw new NoSuchElementException();
    }
    ahead = null;
    given++;
    metrics.inputRecords++;
    return record;
  }

  @Override
  public final void close() throws IOException {
    if (!closed) {
      closed = true;
      unclosed.clear();
      release();
    }
  }

  private static Closeable closer(List<Closeable> unclosed) {
    return () -> {
      if (!unclosed.isEmpty()) {
        unclosed.get(0).close();
      }
    };
  }

  private @Nullable T advance() {
    if (scope.isCancelled()) {
      throw new CancellationException("The task was cancelled while it read " + name + ".");
    }
    try {
      if (!opened) {
        opened = true;
        unclosed.add(this);
        scope.onCompletion(closer(unclosed));
        scope.reads(this);
        open();
      }
      T record = fetch();
      if (record == null) {
        close();
      }
      return record;
    } catch (BadInputException e) {
      failed = true;
      throw Rethrow.unchecked(e);
    } catch (IOException | RuntimeException | InternalError e) {
      // Decompressors answer damaged bytes with all of these.
      return failOrSkip(e);
    }
  }

  private @Nullable T failOrSkip(Throwable cause) {
    failed = true;
    boolean missing = cause instanceof FileNotFoundException;
    String message = name + " cannot be read. " + reason(cause);
    IOException failure = missing ? new FileNotFoundException(message) : new IOException(message);
    failure.initCause(cause);
    boolean skippable = isSkippable() && (missing || isDamage(cause));
    try {
      close();
    } catch (IOException | RuntimeException e) {
      // A decoder may have swallowed an outage, which closing brings to light.
      skippable &= !(e instanceof UnavailableException);
      failure.addSuppressed(e);
    }
    Setting<Boolean> skip =
        missing ? InputSettings.IGNORE_MISSING_FILES : InputSettings.IGNORE_CORRUPT_FILES;
    Settings settings = skips == null ? scope.executor().settings() : skips;
    if (!skippable || !settings.get(skip) || scope.isCancelled()) {
      throw Rethrow.unchecked(failure);
    }
    Log.of(SplitReader.class).warn(message + " The rest is skipped, as " + skip.key() + " asks.");
    return null;
  }

  private static String reason(Throwable failure) {
    if (failure instanceof EOFException) {
      return "It ends too early, so it was cut short or is still being written.";
    }
    boolean isWorded =
        failure.getClass() == IOException.class
            || failure instanceof FileNotFoundException
            || failure instanceof ChecksumException
            || failure instanceof UnavailableException;
    String text = isWorded ? failure.getMessage() : failure.toString();
    return text == null || text.endsWith(".") ? String.valueOf(text) : text + ".";
  }
}
