package bulti.sql.setting;

import bulti.core.settings.Settings;
import bulti.sql.value.DateTimes;
import java.io.Serializable;
import java.time.ZoneId;

/**
 * What a session's settings were when a step was made.
 *
 * @param adaptive whether small inputs are shuffled into fewer partitions
 * @param broadcastThreshold the size up to which a side of a join is sent to every task
 * @param javaTime whether rows give dates and timestamps as the classes of {@code java.time}
 */
public record SqlOptions(
    ZoneId zone,
    boolean caseSensitive,
    int shufflePartitions,
    boolean adaptive,
    long broadcastThreshold,
    boolean javaTime)
    implements Serializable {

  public static SqlOptions of(Settings settings) {
    int partitions = settings.get(SqlSettings.SHUFFLE_PARTITIONS);
    if (partitions <= 0) {
      throw new IllegalArgumentException(
          SqlSettings.SHUFFLE_PARTITIONS.key() + " must be positive, not " + partitions + ".");
    }
    return new SqlOptions(
        settings.find(SqlSettings.TIME_ZONE).map(DateTimes::zone).orElseGet(ZoneId::systemDefault),
        settings.get(SqlSettings.CASE_SENSITIVE),
        partitions,
        settings.get(SqlSettings.ADAPTIVE),
        settings.get(SqlSettings.BROADCAST_THRESHOLD),
        settings.get(SqlSettings.JAVA_TIME));
  }

  public boolean isSameName(String one, String other) {
    return caseSensitive ? one.equals(other) : one.equalsIgnoreCase(other);
  }
}
