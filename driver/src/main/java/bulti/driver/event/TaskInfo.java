package bulti.driver.event;

/**
 * One attempt at one partition.
 *
 * @param attempt counts this partition's attempts in this stage, from 0
 * @param launchTime in milliseconds since the epoch
 */
public record TaskInfo(
    long id,
    int stage,
    int stageAttempt,
    int partition,
    int attempt,
    String executor,
    String host,
    Locality locality,
    boolean speculative,
    long launchTime) {}
