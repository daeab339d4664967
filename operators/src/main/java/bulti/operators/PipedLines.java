package bulti.operators;

import bulti.core.function.Cursor;
import bulti.core.function.Rethrow;
import bulti.core.jvm.Threads;
import bulti.core.task.TaskScope;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The lines that a {@link Pipe}'s process prints. Two threads wait on the process's streams, so
 * that it never blocks the task's thread, which alone computes the records.
 */
final class PipedLines extends Cursor implements AutoCloseable {
  private enum Signal {
    WANTS_INPUT,
    OUTPUT_ENDED
  }

  private final Pipe pipe;
  private final Process process;
  private final Iterator<?> records;
  private final TaskScope scope;

  /** Lines, signals and failures, for the task's thread. */
  private final BlockingQueue<Object> events = new LinkedBlockingQueue<>(1024);

  /** Text for the process. An empty one ends its input. */
  private final BlockingQueue<String> input = new LinkedBlockingQueue<>();

  private final List<Thread> threads;
  private @Nullable String line;
  private boolean ended;

  PipedLines(Pipe pipe, Process process, Iterator<?> records, TaskScope scope) {
    this.pipe = pipe;
    this.process = process;
    this.records = records;
    this.scope = scope;
    threads =
        List.of(
            Threads.startDaemon("bulti-pipe-in", this::feed),
            Threads.startDaemon("bulti-pipe-out", this::drain));
  }

  @Override
  protected Object advance() {
    line = null;
    try {
      while (line == null && !ended) {
        if (scope.isCancelled()) {
          throw new CancellationException("The task was cancelled.");
        }
        handle(events.poll(100, TimeUnit.MILLISECONDS));
      }
    } catch (IOException | InterruptedException e) {
      throw Rethrow.unchecked(e);
    }
    return line == null ? END : line;
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    threads.forEach(Thread::interrupt);
  }

  private void handle(@Nullable Object event) throws IOException {
    if (event instanceof String printed) {
      line = printed;
    } else if (event instanceof IOException failure) {
      throw new IOException(
          "Cannot read the output of " + pipe.command() + " as " + pipe.charset() + ".", failure);
    } else if (event == Signal.WANTS_INPUT) {
      StringBuilder text = new StringBuilder();
      while (text.length() < pipe.bufferSize() && records.hasNext()) {
        text.append(records.next()).append('\n');
      }
      input.add(text.toString());
    } else if (event == Signal.OUTPUT_ENDED) {
      ended = true;
    } else if (event instanceof Integer status) {
      throw new IllegalStateException(
          "Subprocess exited with status "
              + status
              + ". Command ran: "
              + String.join(" ", pipe.command()));
    }
  }

  private void feed() {
    try (Writer writer =
        new OutputStreamWriter(process.getOutputStream(), Charset.forName(pipe.charset()))) {
      String text;
      do {
        events.put(Signal.WANTS_INPUT);
        text = input.take();
        writer.write(text);
        writer.flush();
      } while (!text.isEmpty());
    } catch (IOException | InterruptedException e) {
      // The process has stopped reading, as head does, or the task is over. Its status decides.
    }
  }

  private void drain() {
    try {
      events.put(readOutput());
    } catch (InterruptedException e) {
      // The task is over.
    }
  }

  /** Queues every line, and returns the last event: the end, a failure or a bad exit status. */
  private Object readOutput() throws InterruptedException {
    Charset charset = Charset.forName(pipe.charset());
    try (BufferedReader reader =
        new BufferedReader(new InputStreamReader(process.getInputStream(), charset.newDecoder()))) {
      for (String printed = reader.readLine(); printed != null; printed = reader.readLine()) {
        events.put(printed);
      }
    } catch (IOException e) {
      return e;
    }
    int status = process.waitFor();
    return status == 0 ? Signal.OUTPUT_ENDED : status;
  }
}
