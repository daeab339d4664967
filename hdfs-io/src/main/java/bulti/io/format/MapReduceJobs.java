package bulti.io.format;

import bulti.io.store.HadoopStore;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes a read or a save look like the MapReduce job that formats expect to be part of. */
final class MapReduceJobs implements Serializable {
  private static final long serialVersionUID = 1;

  private final HadoopStore store;
  private final String time =
      LocalDateTime.now(ZoneOffset.UTC).format(DateTimeFormatter.ofPattern("yyyyMMddHHmmss"));
  private final int number = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  MapReduceJobs(HadoopStore store) {
    this.store = store;
  }

  JobID id() {
    return new JobID(time, number);
  }

  /** A configuration of the caller's own, for the job as a whole. */
  JobConf forJob() throws IOException {
    JobConf job = new JobConf(store.configuration());
    job.set(MRJobConfig.ID, id().toString());
    // Object stores' committers tell jobs apart by this.
    job.set("spark.sql.sources.writeJobUUID", id().toString());
    if (UserGroupInformation.isSecurityEnabled()) {
      // Formats ask for a token for each file system that the job has none for.
      job.getCredentials().mergeAll(UserGroupInformation.getCurrentUser().getCredentials());
    }
    return job;
  }

  /** A configuration for one attempt, which {@link #attemptOf} finds in it. */
  JobConf forAttempt(TaskType type, int partition, long attempt) throws IOException {
    TaskAttemptID id =
        new TaskAttemptID(time, number, type, partition, (int) attempt & Integer.MAX_VALUE);
    JobConf job = forJob();
    job.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
    job.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
    job.setBoolean(MRJobConfig.TASK_ISMAP, true);
    job.setInt(MRJobConfig.TASK_PARTITION, partition);
    return job;
  }

  static TaskAttemptID attemptOf(JobConf job) {
    return TaskAttemptID.forName(job.get(MRJobConfig.TASK_ATTEMPT_ID));
  }
}
