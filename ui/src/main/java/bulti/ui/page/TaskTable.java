package bulti.ui.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;

import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.status.Metric;
import bulti.driver.status.StageStatus;
import bulti.driver.status.State;
import bulti.driver.status.TaskStatus;
import bulti.driver.status.Totals;
import bulti.ui.text.Words;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** One page of a stage's tasks, largest first by the column that the reader chose. */
final class TaskTable {
  private static final int LIVE_ROWS = 100;
  private static final int REPORTED_ROWS = 20;

  private record Column(
      String key, String heading, ToLongFunction<TaskStatus> value, LongFunction<String> words) {}

  private final View view;
  private final StageStatus stage;
  private final List<Column> columns;
  private final Column order;
  private final int rows;
  private final int page;

  TaskTable(View view, StageStatus stage) {
    Map<String, String> query = view.query();
    this.view = view;
    this.stage = stage;
    long now = view.now();
    columns =
        List.of(
            new Column("time", "Time", task -> task.millis(now), Words::time),
            new Column("gc", "GC", task -> task.of(Metric.GC_MILLIS), Words::time),
            new Column("records", "Records in", TaskStatus::recordsRead, Words::number),
            bytes("read", "Read", Metric.INPUT_BYTES),
            bytes("in", "Shuffle in", Metric.SHUFFLE_READ_BYTES),
            bytes("out", "Shuffle out", Metric.SHUFFLE_WRITTEN_BYTES),
            bytes("spilled", "Spilled", Metric.SPILLED_BYTES));
    order =
        columns.stream()
            .filter(column -> column.key.equals(query.get("sort")))
            .findFirst()
            .orElse(columns.get(0));
    rows = view.isLive() ? LIVE_ROWS : REPORTED_ROWS;
    String asked = query.getOrDefault("page", "");
    page = asked.matches("[1-9][0-9]{0,6}") ? Math.min(Integer.parseInt(asked), pages()) : 1;
  }

  private static Column bytes(String key, String heading, Metric metric) {
    return new Column(key, heading, task -> task.of(metric), Parts::bytesOrDash);
  }

  DomContent draw() {
    List<TaskStatus> shown =
        stage.tasks().stream()
            .sorted(
                Comparator.comparing((TaskStatus task) -> !task.hasFailed())
                    .thenComparing(Comparator.comparingLong(order.value).reversed()))
            .skip((long) (page - 1) * rows)
            .limit(rows)
            .toList();
    Table<TaskStatus> table =
        new Table<TaskStatus>()
            .words("Partition", TaskTable::numberOf)
            .column("State", TaskTable::stateOf)
            .words("Executor", task -> task.info().executor() + " · " + task.info().host())
            .words("Locality", task -> task.info().locality().name());
    for (Column column : columns) {
      String heading = column.heading + (column.equals(order) ? " ↓" : "");
      table.figure(
          column.heading,
          view.isLive() ? a(heading).withHref(linkTo(column, 1)) : text(heading),
          task -> column.words.apply(column.value.applyAsLong(task)));
    }
    if (shown.stream().anyMatch(task -> !task.accumulators().isEmpty())) {
      table.column(
          "Accumulators",
          task -> each(task.accumulators(), added -> div(added.name() + ": " + added.value())));
    }
    return each(table.of(shown, "No tasks are kept."), footer(shown.size()));
  }

  private static String numberOf(TaskStatus task) {
    TaskInfo info = task.info();
    return info.partition()
        + (info.speculative()
            ? " (speculative)"
            : info.attempt() > 0 ? " (retry " + info.attempt() + ")" : "");
  }

  private static DomContent stateOf(TaskStatus task) {
    TaskEnding ending = task.ending();
    if (ending == null) {
      return Parts.state(State.RUNNING);
    }
    String look =
        switch (ending) {
          case SUCCEEDED -> "succeeded";
          case KILLED -> "skipped";
          case FAILED, FETCH_FAILED, EXECUTOR_LOST -> "failed";
        };
    return each(
        Parts.badge(look, ending.name()),
        task.reason().isEmpty() ? Parts.NOTHING : div(task.reason()).withClasses("faint", "lines"));
  }

  private DomContent footer(int shown) {
    Totals totals = stage.totals();
    long all = totals.running() + totals.succeeded() + totals.failed() + totals.killed();
    if (shown == all) {
      return Parts.NOTHING;
    }
    int kept = stage.tasks().size();
    String words =
        Words.number(shown)
            + " of "
            + Words.count(all, "task")
            + (kept < all ? ", of which " + Words.number(kept) + " are kept. " : ". ");
    if (!view.isLive()) {
      return Parts.note(words);
    }
    return p(
            text(words + "Page " + page + " of " + pages() + ". "),
            page > 1 ? a("Previous").withHref(linkTo(order, page - 1)) : Parts.NOTHING,
            text(" "),
            page < pages() ? a("Next").withHref(linkTo(order, page + 1)) : Parts.NOTHING)
        .withClass("note");
  }

  private int pages() {
    return Math.max(1, (stage.tasks().size() + rows - 1) / rows);
  }

  private String linkTo(Column column, int number) {
    return view.linkTo(
        View.pathOf(stage),
        Map.of("sort", column.key, "page", Integer.toString(number)),
        view.isFollowing());
  }
}
