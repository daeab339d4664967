package org.apache.spark;

import bulti.api.RunningContext;
import java.io.File;
import java.nio.file.Path;

/** Finds this process's copies of the files given to {@code addFile} or {@code --files}. */
public final class SparkFiles {
  private SparkFiles() {}

  public static String get(String name) {
    return new File(getRootDirectory(), name).getAbsolutePath();
  }

  public static String getRootDirectory() {
    RunningContext context = RunningContext.active();
    Path folder =
        context == null
            ? TaskContextImpl.executor().filesFolder()
            : context.engine().broadcastManager().filesFolder();
    return folder.toString();
  }
}
