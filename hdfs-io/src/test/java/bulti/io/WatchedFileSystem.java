package bulti.io;

import bulti.io.store.ForklessFileSystem;
import bulti.io.store.LocalStore;
import bulti.io.store.Store;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The local file system, which tells a watcher of each change both before and after it. */
public class WatchedFileSystem extends FilterFileSystem {
  static final Watcher NOBODY = (change, path) -> {};
  static volatile Watcher watcher = NOBODY;

  /** It may throw, as a file system does whose answer to a call was lost. */
  interface Watcher {
    void see(String change, String path) throws IOException;
  }

  public WatchedFileSystem() {
    super(new ForklessFileSystem());
  }

  static void install(Class<? extends WatchedFileSystem> type, Configuration configuration) {
    configuration.set("fs.file.impl", type.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
  }

  /** The JDK's store, watched in the same way. */
  static Store localStore() {
    Store local = new LocalStore();
    Set<String> changes = Set.of("create", "createFolders", "rename", "delete", "deleteIfEmpty");
    InvocationHandler handler =
        (InvocationHandler & Serializable)
            (proxy, method, arguments) -> {
              Watcher told = changes.contains(method.getName()) ? watcher : NOBODY;
              String path =
                  arguments == null ? "" : String.valueOf(arguments[arguments.length - 1]);
              told.see(method.getName(), path);
              Object result;
              try {
                result = method.invoke(local, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
              told.see(method.getName(), path);
              return result;
            };
    return (Store)
        Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, handler);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path file, boolean overwrite, int buffer, short copies, long block, Progressable progress)
      throws IOException {
    watcher.see("create", file.toString());
    return fs.createNonRecursive(
        file, FsPermission.getFileDefault(), overwrite, buffer, copies, block, progress);
  }

  @Override
  public boolean mkdirs(Path folder) throws IOException {
    watcher.see("createFolders", folder.toString());
    return super.mkdirs(folder);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    watcher.see("rename", to.toString());
    boolean done = super.rename(from, to);
    watcher.see("rename", to.toString());
    return done;
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    watcher.see("delete", path.toString());
    boolean done = super.delete(path, recursive);
    watcher.see("delete", path.toString());
    return done;
  }

  /** Like an object store, it has no folders that could be missing. */
  public static final class Flat extends WatchedFileSystem {
    @Override
    public FSDataOutputStream createNonRecursive(
        Path file, boolean overwrite, int buffer, short copies, long block, Progressable progress)
        throws IOException {
      return create(file, overwrite);
    }
  }

  /** Like many connectors, it does not implement the call. */
  public static final class Simple extends WatchedFileSystem {
    @Override
    public FSDataOutputStream createNonRecursive(
        Path file, boolean overwrite, int buffer, short copies, long block, Progressable progress)
        throws IOException {
      throw new IOException("This file system creates no file without its folders.");
    }
  }
}
