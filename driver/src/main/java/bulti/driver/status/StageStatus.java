package bulti.driver.status;

/**
 * The latest attempt of a stage of a running or recent job.
 *
 * @param submissionTime in milliseconds since the epoch; 0 if it was never submitted
 */
public record StageStatus(
    int id,
    int attempt,
    String name,
    boolean active,
    long submissionTime,
    int tasks,
    int activeTasks,
    int completedTasks,
    int failedTasks) {}
