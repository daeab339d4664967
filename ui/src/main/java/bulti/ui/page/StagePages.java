package bulti.ui.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.text;

import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.status.Metric;
import bulti.driver.status.Span;
import bulti.driver.status.StageStatus;
import bulti.driver.status.TaskStatus;
import bulti.ui.text.Words;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;

/** The list of stages, and the page of one attempt at a stage. */
final class StagePages {
  private static final int MOST_JOBS = 10;

  private record Measure(String name, Metric metric, LongFunction<String> words) {}

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("Task time", Metric.RUN_MILLIS, Words::time),
          new Measure("Garbage collection", Metric.GC_MILLIS, Words::time),
          new Measure("Input", Metric.INPUT_BYTES, Words::bytes),
          new Measure("Input records", Metric.INPUT_RECORDS, Words::number),
          new Measure("Shuffle in", Metric.SHUFFLE_READ_BYTES, Words::bytes),
          new Measure("Shuffle records in", Metric.SHUFFLE_READ_RECORDS, Words::number),
          new Measure("Waiting for shuffle", Metric.FETCH_WAIT_MILLIS, Words::time),
          new Measure("Shuffle out", Metric.SHUFFLE_WRITTEN_BYTES, Words::bytes),
          new Measure("Output", Metric.OUTPUT_BYTES, Words::bytes),
          new Measure("Spilled", Metric.SPILLED_BYTES, Words::bytes),
          new Measure("Peak working memory", Metric.PEAK_MEMORY_BYTES, Words::bytes));

  private record Spread(Measure measure, List<Long> quartiles) {}

  private StagePages() {}

  static Page list(View view) {
    List<StageStatus> stages = view.status().stages().all();
    return new Page(
        "stages", "Stages", Parts.card(Words.count(stages.size(), "stage"), tableOf(view, stages)));
  }

  static DomContent tableOf(View view, List<StageStatus> stages) {
    return new Table<StageStatus>()
        .column("Stage", stage -> a(numberOf(stage)).withHref(view.linkTo(View.pathOf(stage))))
        .column(
            "Ends with",
            stage ->
                each(
                    a(Parts.site(stage.info().site())).withHref(view.linkTo(View.pathOf(stage))),
                    Parts.failure(stage.span().failure())))
        .column("State", stage -> Parts.state(stage.span()))
        .column("Tasks", stage -> Parts.tasksDone(stage.totals(), stage.planned()))
        .figure(
            "Time",
            stage -> stage.span().hasBegun() ? Words.time(stage.span().millis(view.now())) : "–")
        .traffic(StageStatus::totals)
        .of(stages, "There are none.");
  }

  private static String numberOf(StageStatus stage) {
    return stage.id() + (stage.attempt() == 0 ? "" : " (retry " + stage.attempt() + ")");
  }

  static Page detail(View view, StageStatus stage) {
    String title = "Stage " + numberOf(stage);
    Span span = stage.span();
    return new Page(
        View.pathOf(stage),
        title,
        each(
            h1(text(title + " "), Parts.site(stage.info().site()), Parts.state(span)),
            p(
                    text(
                        Words.count(stage.planned(), "partition")
                            + (span.hasBegun() ? " · Started " + Parts.moment(span.start()) : "")),
                    jobsOf(view, stage))
                .withClass("note"),
            Parts.failure(span.failure()),
            Parts.firstFailure(view, stage),
            Parts.tiles(span.millis(view.now()), stage.totals()),
            Parts.findings(view, view.findings().ofStages(List.of(stage.id()))),
            oldestTask(stage),
            div(
                    Parts.card(
                        "Operators", PlanDrawing.of(view, List.of(stage), same -> span.state())),
                    Parts.card("Spread over tasks", spreads(stage)))
                .withClass("pair"),
            Parts.card("Tasks by executor", Timeline.of(view, List.of(stage))),
            accumulators(stage),
            Parts.card("Tasks", new TaskTable(view, stage).draw())));
  }

  private static DomContent jobsOf(View view, StageStatus stage) {
    return each(
        view.status().jobs().stream()
            .filter(
                job ->
                    stage.span().hasBegun()
                        ? job.ran(stage.id())
                        : job.stages().contains(stage.id()))
            .limit(MOST_JOBS)
            .map(
                job ->
                    each(
                        text(" · "),
                        a("Job " + job.id()).withHref(view.linkTo("jobs/" + job.id())))));
  }

  private static DomContent oldestTask(StageStatus stage) {
    TaskStatus task = stage.oldestUnfinished().orElse(null);
    Event.TaskSampled sample = task == null ? null : task.sample();
    return task == null || sample == null
        ? Parts.NOTHING
        : Parts.card(
            "Partition "
                + task.info().partition()
                + " after "
                + Words.time(sample.time() - task.info().launchTime()),
            pre(String.join("\n", sample.frames())));
  }

  private static DomContent spreads(StageStatus stage) {
    List<Spread> spreads =
        MEASURES.stream()
            .filter(
                measure ->
                    stage.totals().of(measure.metric) > 0 || measure.metric == Metric.RUN_MILLIS)
            .map(
                measure ->
                    new Spread(
                        measure, Arrays.stream(stage.spread(measure.metric)).boxed().toList()))
            .toList();
    Table<Spread> table = new Table<Spread>().words("", spread -> spread.measure.name);
    table.column("", spread -> boxPlot(spread.quartiles));
    List<String> headings = List.of("Least", "25%", "Median", "75%", "Most");
    for (String heading : headings) {
      int index = headings.indexOf(heading);
      table.figure(heading, spread -> spread.measure.words.apply(spread.quartiles.get(index)));
    }
    return table.of(
        stage.totals().succeeded() == 0 ? List.of() : spreads, "No task has succeeded.");
  }

  private static DomContent boxPlot(List<Long> quartiles) {
    double[] x = new double[quartiles.size()];
    Arrays.setAll(
        x, index -> Svg.round(2 + 176.0 * quartiles.get(index) / Math.max(1, quartiles.get(4))));
    ContainerTag<?> canvas = Svg.canvas(182, 14, "From the least to the most");
    canvas.attr("width", 182).withClass("box-plot");
    return canvas.with(
        Svg.line("M" + x[0] + " 3v8m0 -4H" + x[4] + "m0 -4v8", "edge"),
        Svg.box(x[1], 1, Math.max(2, x[3] - x[1]), 12, "colour0"),
        Svg.line("M" + x[2] + " 0v14", "median"));
  }

  private static DomContent accumulators(StageStatus stage) {
    return stage.accumulators().isEmpty()
        ? Parts.NOTHING
        : Parts.card(
            "Accumulators",
            new Table<AccumulatorValue>()
                .words("Name", AccumulatorValue::name)
                .words("Added by this stage", AccumulatorValue::total)
                .of(stage.accumulators(), ""));
  }
}
