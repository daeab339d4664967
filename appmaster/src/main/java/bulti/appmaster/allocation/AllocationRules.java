package bulti.appmaster.allocation;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.scheduler.SchedulerSettings;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Allocator} goes by.
 *
 * @param idPrefix keeps the executors of one ApplicationMaster apart from those of an earlier one
 * @param maxFailures null for twice the most executors ever wanted, and at least 3
 * @param failureWindow how long a failure counts; null for ever
 */
public record AllocationRules(
    int firstExecutors,
    int cores,
    String idPrefix,
    @Nullable Integer maxFailures,
    @Nullable Duration failureWindow,
    Set<String> excludedHosts,
    Duration splitWait) {
  public static AllocationRules of(Settings settings, String idPrefix) {
    return new AllocationRules(
        SchedulerSettings.initialExecutors(settings),
        settings.get(CoreSettings.EXECUTOR_CORES),
        idPrefix,
        settings.find(YarnSettings.MAX_EXECUTOR_FAILURES).orElse(null),
        settings
            .find(YarnSettings.EXECUTOR_FAILURE_WINDOW)
            .filter(window -> !window.isNegative())
            .orElse(null),
        Set.copyOf(settings.get(YarnSettings.EXCLUDED_HOSTS)),
        settings.get(YarnSettings.SPLIT_WAIT));
  }
}
