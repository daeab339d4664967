package bulti.driver.scheduler;

import bulti.driver.event.Locality;

/** The rounds in which free slots are offered to a stage's tasks, in order. */
enum LocalityPass {
  /** Tasks that failed or straggle, away from where they did. */
  AGAIN(0, Locality.ANY),
  CACHE(0, Locality.PROCESS_LOCAL),
  HOST(0, Locality.NODE_LOCAL),
  ANYWHERE(0, Locality.NO_PREF),
  /** Tasks whose input is on no usable executor's host have nothing to wait for. */
  STRANDED_RACK(1, Locality.RACK_LOCAL),
  STRANDED(1, Locality.ANY),
  CACHE_HOST(2, Locality.NODE_LOCAL),
  RACK(3, Locality.RACK_LOCAL),
  ANY(4, Locality.ANY);

  /** How far a stage must have lowered its sights before it uses this pass. */
  final int level;

  final Locality locality;

  LocalityPass(int level, Locality locality) {
    this.level = level;
    this.locality = locality;
  }
}
