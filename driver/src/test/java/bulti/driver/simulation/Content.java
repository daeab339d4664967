package bulti.driver.simulation;

import bulti.core.plan.ShuffleId;
import java.util.HashMap;
import java.util.Map;

/**
 * Stands for a partition's records.
 *
 * @param hash differs whenever the records would
 * @param versions for each shuffle upstream, the hash of the outputs that went into these records
 * @param torn whether two versions of one shuffle went into them, which loses or repeats rows
 */
record Content(long hash, Map<ShuffleId, Long> versions, boolean torn) {
  static final Content EMPTY = new Content(0, Map.of(), false);

  Content mix(long value) {
    long mixed = (hash ^ value ^ 0x9E3779B97F4A7C15L) * 0xBF58476D1CE4E5B9L;
    return new Content(mixed ^ (mixed >>> 29), versions, torn);
  }

  Content with(Content other) {
    Map<ShuffleId, Long> all = versions.isEmpty() ? other.versions : versions;
    boolean conflict = torn || other.torn;
    if (!other.versions.isEmpty() && !all.equals(other.versions)) {
      all = new HashMap<>(versions);
      for (Map.Entry<ShuffleId, Long> version : other.versions.entrySet()) {
        Long known = all.putIfAbsent(version.getKey(), version.getValue());
        conflict |= known != null && !known.equals(version.getValue());
      }
    }
    return new Content(mix(other.hash).hash, all, conflict);
  }

  /** These are all the outputs of the shuffle. */
  Content asVersionOf(ShuffleId shuffle) {
    return with(new Content(0, Map.of(shuffle, hash), false));
  }
}
