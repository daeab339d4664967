package bulti.driver.share;

import bulti.core.codec.ClassTable;
import bulti.core.message.ExecutorPort;
import bulti.core.message.SharePort;
import bulti.core.settings.Settings;
import bulti.core.task.SharedValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that an application shares with its executors. Safe for any thread. */
public final class Shares implements SharedValues, AutoCloseable {
  private final ClassLoader loader;

  public Shares(Settings settings, ClassLoader loader, ClassTable classes, boolean local) {
    this.loader = loader;
  }

  public long broadcast(@Nullable Object value) throws IOException { throw new IOException(); }
  public void releaseWhenUnreachable(long id, Object handle) {}
  public void unpersist(long id, boolean blocking) {}
  public void destroy(long id, boolean blocking) {}
  public void addConfigured() throws IOException {}
  public void addFile(String location, boolean recursive) throws IOException {}
  public void addArchive(String location) throws IOException {}
  public void addJar(String location) throws IOException {}
  public List<String> files() { return List.of(); }
  public List<String> archives() { return List.of(); }
  public List<String> jars() { return List.of(); }
  public void joined(String executor, ExecutorPort port) {}
  public void left(String executor) {}
  public SharePort port() { throw new IllegalStateException(); }
  @Override public @Nullable Object broadcastValue(long id) { return null; }
  @Override public Path filesFolder() { throw new IllegalStateException(); }
  @Override public ClassLoader loader() { return loader; }
  @Override public void close() {}
}
