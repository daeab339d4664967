package bulti.ui.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.b;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import bulti.core.message.RemoteFailure;
import bulti.core.message.ThreadStack;
import bulti.core.settings.Secrets;
import bulti.core.settings.Settings;
import bulti.driver.ListenerRegistry;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.CacheStatus;
import bulti.driver.status.CacheStatus.Holding;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.Metric;
import bulti.ui.text.Words;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The pages of cached RDDs, executors and settings. */
final class ResourcePages {
  /** A report's links come from a file that anyone may have written. */
  private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://.*");

  private record Cached(CacheStatus cache, Holding held) {}

  private record Stocked(ExecutorStatus executor, Holding held) {}

  private ResourcePages() {}

  static Page storage(View view) {
    List<Cached> caches =
        view.status().caches().stream().map(cache -> new Cached(cache, cache.inAll())).toList();
    DomContent table =
        new Table<Cached>()
            .words("RDD", row -> Integer.toString(row.cache.info().id()))
            .column("Made by", row -> origin(row.cache.info()))
            .words("Level", row -> Words.level(row.cache.info().storage()))
            .column("Partitions held", row -> partitions(row.cache))
            .figure("In memory", row -> Parts.bytesOrDash(row.held.memoryBytes()))
            .figure("On disk", row -> Parts.bytesOrDash(row.held.diskBytes()))
            .figure("At most", row -> Parts.bytesOrDash(row.cache.peakBytes()))
            .figure("Moved to disk", row -> Words.number(row.cache.movesToDisk()))
            .figure("Evicted", row -> Words.number(row.cache.evictions()))
            .of(caches, "No RDD that is persisted has been used.");
    return new Page("storage", "Storage", Parts.card("Persisted RDDs", table));
  }

  private static DomContent origin(PlanNodeInfo dataset) {
    String name = dataset.name();
    return each(
        Parts.site(dataset.site()), name == null ? Parts.NOTHING : div(name).withClass("faint"));
  }

  private static DomContent partitions(CacheStatus cache) {
    long held = cache.partitions();
    int all = cache.info().partitions();
    return Parts.meter(held, all, Words.number(held) + " / " + Words.number(all));
  }

  static Page executors(View view) {
    List<Stocked> executors =
        view.status().executors().stream()
            .map(executor -> new Stocked(executor, view.status().cachedOn(executor.id())))
            .toList();
    DomContent table =
        new Table<Stocked>()
            .words(
                "Executor", row -> row.executor.id() + " · " + row.executor.info().address().host())
            .column("State", row -> life(row.executor))
            .figure("Cores", row -> Integer.toString(row.executor.info().cores()))
            .column("Cache in memory", ResourcePages::memory)
            .figure("On disk", row -> Parts.bytesOrDash(row.held.diskBytes()))
            .figure("Running", row -> Words.number(row.executor.totals().running()))
            .figure("Done", row -> Words.number(row.executor.totals().succeeded()))
            .figure("Failed", row -> Words.number(row.executor.totals().failed()))
            .figure("Task time", row -> Words.time(row.executor.totals().of(Metric.RUN_MILLIS)))
            .figure("GC", row -> Words.time(row.executor.totals().of(Metric.GC_MILLIS)))
            .traffic(row -> row.executor.totals())
            .column(
                "Logs",
                row ->
                    each(
                        logs(row.executor),
                        row.executor.isAlive()
                            ? threadsLink(view, row.executor.id(), "threads")
                            : Parts.NOTHING))
            .of(executors, "No executor has started yet.");
    return new Page(
        "executors",
        "Executors",
        Parts.card(
            Words.count(executors.size(), "executor"),
            table,
            threadsLink(view, ListenerRegistry.DRIVER, "The driver's threads")));
  }

  private static DomContent threadsLink(View view, String executor, String words) {
    return view.isLive()
        ? div(a(words).withHref(view.linkTo("executors/" + executor + "/threads")))
        : Parts.NOTHING;
  }

  static Page threads(String executor, List<ThreadStack> threads) {
    String title =
        "Threads of "
            + (executor.equals(ListenerRegistry.DRIVER) ? "the driver" : "executor " + executor);
    return new Page(
        "executors/" + executor + "/threads",
        title,
        Parts.card(
            title,
            threads.isEmpty()
                ? Parts.note("It is gone, or does not answer.")
                : each(threads, ResourcePages::thread)));
  }

  private static DomContent thread(ThreadStack thread) {
    boolean runsTask = thread.task() != ThreadStack.NO_TASK;
    String about =
        (runsTask ? " · task " + thread.task() : "")
            + " · "
            + thread.state()
            + (thread.lock().isEmpty() ? "" : " on " + thread.lock());
    return details(
            summary(b(thread.name()), text(about)),
            pre(
                thread.frames().stream()
                    .map(RemoteFailure.Frame::text)
                    .collect(Collectors.joining("\n"))))
        .condAttr(runsTask, "open", "");
  }

  private static DomContent life(ExecutorStatus executor) {
    String reason = executor.span().failure();
    return reason == null
        ? Parts.badge("succeeded", "active")
        : each(
            Parts.badge("skipped", "gone"), div(Abbreviation.of(reason, 300)).withClass("faint"));
  }

  private static DomContent memory(Stocked row) {
    long used = row.held.memoryBytes();
    long budget = row.executor.info().memoryBytes();
    return Parts.meter(used, budget, Words.bytes(used) + " / " + Words.bytes(budget));
  }

  private static DomContent logs(ExecutorStatus executor) {
    return each(
        new TreeMap<>(executor.info().logs())
            .entrySet().stream()
                .filter(log -> WEB_ADDRESS.matcher(log.getValue()).matches())
                .map(log -> div(a(log.getKey()).withHref(log.getValue()))));
  }

  static Page settings(View view) {
    Settings settings = view.status().start().settings();
    Map<String, String> shown = new Secrets(settings).hide(settings.values());
    DomContent table =
        new Table<Map.Entry<String, String>>()
            .column("Setting", entry -> code(entry.getKey()))
            .column("Value", entry -> code(entry.getValue()))
            .of(shown.entrySet(), "All settings have their defaults.");
    return new Page("environment", "Settings", Parts.card("Settings", table));
  }
}
