package bulti.io.format;

import bulti.core.log.Log;
import bulti.io.store.PropertySources;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory;

/** A vendor's site files may name committers that only the vendor's Hadoop has. */
public final class SiteCommitters {
  public static final String OLD_API = "mapred.output.committer.class";
  private static final String NEW_API = "mapreduce.outputcommitter.factory.";

  private SiteCommitters() {}

  /** Puts Hadoop's ordinary committer in their place. One that the job itself names is left. */
  public static void replaceAbsent(Configuration job, boolean newApi) {
    if (!newApi) {
      replaceIfAbsent(job, OLD_API, FileOutputCommitter.class);
      return;
    }
    for (String rest : job.getPropsWithPrefix(NEW_API).keySet()) {
      replaceIfAbsent(job, NEW_API + rest, FileOutputCommitterFactory.class);
    }
  }

  private static void replaceIfAbsent(Configuration job, String key, Class<?> ordinary) {
    String name = job.getTrimmed(key, "");
    if (!name.isEmpty()
        && PropertySources.isFromSite(job, key)
        && job.getClassByNameOrNull(name) == null) {
      Log.of(SiteCommitters.class)
          .warn(
              "%s sets %s to %s, which no jar holds, so Bulti commits by itself. To use it, add its jar with --jars."
                  .formatted(PropertySources.of(job, key), key, name));
      job.set(key, ordinary.getName());
    }
  }
}
