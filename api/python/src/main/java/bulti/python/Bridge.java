package bulti.python;

import bulti.core.jvm.Threads;
import bulti.core.plan.CallSite;
import bulti.python.wire.PrivateSocket;
import bulti.python.wire.PythonChannel;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/** Answers a Python driver's requests, on a thread for each of its connections. */
final class Bridge implements Closeable {
  /** A parcel that gives up the request that the connection with its number waits for. */
  private static final char INTERRUPT = 'K';

  private final PrivateSocket socket;
  private final Map<String, RequestTable> tables = new ConcurrentHashMap<>();
  private final Map<Long, Object> handles = new ConcurrentHashMap<>();
  private final Map<Long, Thread> connections = new ConcurrentHashMap<>();
  private final AtomicLong numbers = new AtomicLong();
  private volatile @Nullable PythonContext context;
  private volatile @Nullable String uncaught;

  Bridge(PrivateSocket socket) {
    this.socket = socket;
  }

  void start() {
    Threads.startDaemon("bulti-python-bridge", this::listen);
  }

  PythonContext context() {
    PythonContext running = context;
    if (running == null) {
      throw new IllegalStateException("Cannot call methods on a stopped SparkContext.");
    }
    return running;
  }

  void setContext(PythonContext started) {
    context = started;
  }

  synchronized void stopContext(int status) {
    PythonContext running = context;
    context = null;
    if (running != null) {
      running.stop(status);
    }
    handles.clear();
  }

  /** The traceback with which the script ended, if it said so. */
  @Nullable String uncaught() {
    return uncaught;
  }

  void setUncaught(String traceback) {
    uncaught = traceback;
  }

  long keep(Object object) {
    long handle = numbers.incrementAndGet();
    handles.put(handle, object);
    return handle;
  }

  Object kept(long handle) {
    Object object = handles.get(handle);
    if (object == null) {
      throw new IllegalStateException("This belongs to a SparkContext that has been stopped.");
    }
    return object;
  }

  @Override
  public void close() {
    stopContext(0);
    socket.close();
  }

  private void listen() {
    // These load while Python starts.
    for (RequestTable table : List.of(new ContextRequests(), new DatasetRequests())) {
      tables.put(table.name(), table);
    }
    new Unpickler().close();
    try {
      while (true) {
        PythonChannel channel = socket.accept();
        Threads.startDaemon("bulti-python-requests", () -> serve(channel));
      }
    } catch (IOException closed) {
      // The application is over.
    }
  }

  private void serve(PythonChannel channel) {
    long number = numbers.incrementAndGet();
    connections.put(number, Thread.currentThread());
    try (channel) {
      channel.send(number);
      while (true) {
        PythonChannel.Parcel parcel = channel.receive();
        if (parcel.kind() != INTERRUPT) {
          channel.send(reply(parcel.body()));
        } else {
          Thread waiting = connections.get(parcel.number());
          if (waiting != null) {
            waiting.interrupt();
          }
        }
      }
    } catch (IOException closed) {
      // Python is done with this connection.
    } finally {
      connections.remove(number);
    }
  }

  /** The answer alone in a list; or else the failure's classes, its message and its trace. */
  private List<?> reply(byte[] pickle) {
    try {
      return Arrays.asList(new Object[] {answer((Object[]) new Unpickler().loads(pickle))});
    } catch (Throwable failure) {
      List<String> classes = new ArrayList<>();
      for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
        classes.add(type.getName());
      }
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
      return List.of(classes, message, trace.toString());
    }
  }

  private @Nullable Object answer(Object[] parts) throws Exception {
    for (Object released : Request.listOf(parts[6])) {
      handles.remove(((Number) released).longValue());
    }
    CallSite site = new CallSite((String) parts[2], (String) parts[3]);
    Request request =
        new Request(
            this, (String) parts[1], site, Request.textsOf(parts[4]), Request.listOf(parts[5]));
    RequestTable table = tables.get((String) parts[0]);
    if (table == null) {
      table = load((String) parts[0], request);
    }
    PythonContext running = context;
    if (running != null && !(table instanceof DatasetRequests)) {
      running.adopt(request);
    }
    return table.answer(request);
  }

  private RequestTable load(String name, Request request) {
    for (RequestTable table :
        ServiceLoader.load(RequestTable.class, Bridge.class.getClassLoader())) {
      if (table.name().equals(name)) {
        return tables.computeIfAbsent(name, absent -> table);
      }
    }
    throw request.unknown();
  }
}
