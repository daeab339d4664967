package bulti.ui.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.article;
import static j2html.TagCreator.b;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.progress;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import bulti.core.plan.CallSite;
import bulti.driver.event.TaskInfo;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.Metric;
import bulti.driver.status.Span;
import bulti.driver.status.StageStatus;
import bulti.driver.status.State;
import bulti.driver.status.TaskStatus;
import bulti.driver.status.Totals;
import bulti.ui.finding.Finding;
import bulti.ui.text.Words;
import j2html.tags.DomContent;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The small pieces that all pages are made of. */
final class Parts {
  static final DomContent NOTHING = text("");

  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Parts() {}

  static String moment(long millis) {
    return MOMENT.format(Instant.ofEpochMilli(millis)) + " UTC";
  }

  static String bytesOrDash(long bytes) {
    return bytes == 0 ? "–" : Words.bytes(bytes);
  }

  static DomContent state(State state) {
    return badge(state.name(), state.name());
  }

  static DomContent state(Span span) {
    return span.isCancelled() ? badge("skipped", "cancelled") : state(span.state());
  }

  static DomContent badge(String look, String words) {
    return span(words.toLowerCase(Locale.ROOT).replace('_', ' '))
        .withClasses("badge", look.toLowerCase(Locale.ROOT));
  }

  static DomContent site(CallSite site) {
    return each(b(site.operation()), text(" "), code(site.place()));
  }

  static DomContent note(String words) {
    return p(words).withClass("note");
  }

  static DomContent card(String heading, DomContent... content) {
    return div(h2(heading)).with(content).withClass("card");
  }

  static DomContent tile(String label, String figure) {
    return div(small(label), b(figure)).withClass("tile");
  }

  /** The tiles that sum up some tasks. */
  static DomContent tiles(long millis, Totals totals) {
    return div(
            tile("Time", Words.time(millis)),
            tile("Tasks done", Words.number(totals.succeeded())),
            tile("Failed tasks", Words.number(totals.failed())),
            tile("Read", Words.bytes(totals.of(Metric.INPUT_BYTES))),
            tile("Shuffled", Words.bytes(totals.of(Metric.SHUFFLE_WRITTEN_BYTES))),
            tile("Spilled", Words.bytes(totals.of(Metric.SPILLED_BYTES))),
            tile("Written", Words.bytes(totals.of(Metric.OUTPUT_BYTES))),
            tile("GC", Words.percent(totals.of(Metric.GC_MILLIS), totals.of(Metric.RUN_MILLIS))),
            tile("Local", Words.locality(totals)))
        .withClass("tiles");
  }

  static DomContent meter(long done, long all, String words) {
    return div(progress().attr("value", done).attr("max", Math.max(1, all)), small(words))
        .withClass("meter");
  }

  static DomContent tasksDone(Totals totals, long all) {
    return meter(
        totals.succeeded(),
        all,
        Words.number(totals.succeeded())
            + " / "
            + Words.number(all)
            + (totals.failed() > 0 ? ", " + Words.number(totals.failed()) + " failed" : ""));
  }

  /** A failure's first line and first frame, which open to the rest. */
  static DomContent failure(@Nullable String words) {
    if (words == null) {
      return NOTHING;
    }
    String first = Abbreviation.of(words.lines().findFirst().orElse(""), 240);
    // Only the user's own frame is indented by spaces.
    String frame = words.lines().filter(line -> line.startsWith("  at ")).findFirst().orElse("");
    return details(summary(text(first + " "), code(frame.strip())), pre(words))
        .withClass("failure");
  }

  /** The first task of a stage that failed, with what it threw. */
  static DomContent firstFailure(View view, StageStatus stage) {
    TaskStatus task = stage.tasks().stream().filter(TaskStatus::hasFailed).findFirst().orElse(null);
    String trace = stage.firstTrace();
    if (task == null) {
      return failure(trace);
    }
    TaskInfo info = task.info();
    return card(
        "First failed task",
        p(
            a("Stage " + stage.id()).withHref(view.linkTo(View.pathOf(stage))),
            text(
                ", partition "
                    + info.partition()
                    + ", on executor "
                    + info.executor()
                    + " · "
                    + info.host())),
        failure(task.reason() + (trace == null ? "" : "\n\n" + trace)));
  }

  static DomContent findings(View view, List<Finding> findings) {
    return div(each(findings, finding -> finding(view, finding))).withClass("findings");
  }

  private static DomContent heaviestKeys(View view, String keys) {
    if (view.showsKeys()) {
      return p(text("Heaviest keys: "), code(keys));
    }
    return view.isProxied()
        ? p(
            text("The heaviest keys are at the private link, which the owner gets from "),
            code("spark-submit --status " + view.status().start().id()))
        : NOTHING;
  }

  private static DomContent finding(View view, Finding finding) {
    StageStatus stage = view.status().stages().latest(finding.stage());
    String where = "Stage " + finding.stage();
    String more = finding.times() > 1 ? " and " + Words.number(finding.times() - 1) + " more" : "";
    String keys =
        finding.keys().stream()
            .map(key -> key.key() + " (" + Words.count(key.records(), "record") + ")")
            .collect(Collectors.joining(", "));
    return article(
            h3(
                span(finding.kind().title()).withClass("kind"),
                site(finding.site()),
                small(
                    stage == null
                        ? text(where)
                        : a(where).withHref(view.linkTo(View.pathOf(stage))),
                    text(more))),
            p(finding.observation()),
            keys.isEmpty() ? NOTHING : heaviestKeys(view, keys),
            p(b("Try: "), text(finding.advice())).withClass("advice"))
        .withClass("finding");
  }
}
