package bulti.ui.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.b;
import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;

import bulti.core.message.ThreadStack;
import bulti.driver.event.Event;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts pages in their frame: one at a time for the live application, or all in a report. */
public final class Site {
  /** Allows the page's own style and nothing else: no script, and nothing fetched. */
  public static final String CONTENT_POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

  private static final String STYLE = readStyle();

  private static final Pattern JOB = Pattern.compile("jobs/([0-9]{1,9})");
  private static final Pattern STAGE = Pattern.compile("stages/([0-9]{1,9})/([0-9]{1,9})");
  private static final List<Map.Entry<String, String>> TABS =
      List.of(
          Map.entry("jobs", "Jobs"),
          Map.entry("stages", "Stages"),
          Map.entry("storage", "Storage"),
          Map.entry("executors", "Executors"),
          Map.entry("environment", "Settings"));

  private final View view;

  public Site(View view) {
    this.view = view;
  }

  /** The page at a path such as {@code jobs/3}, if there is one. */
  public Optional<String> page(String path) {
    return Optional.ofNullable(find(path)).map(page -> whole(page, view.isFollowing()));
  }

  /**
   * The page of a thread dump that was just taken. It never reloads, since each dump is a pause.
   */
  public String threads(String executor, List<ThreadStack> threads) {
    return whole(ResourcePages.threads(executor, threads), false);
  }

  /** A page that says that there is no such page. */
  public String missing() {
    String words = "There is no such page. Only the latest jobs and stages are kept.";
    return whole(new Page("jobs", "Not found", Parts.note(words)), false);
  }

  /** Writes every page into one file, which shows the one that its address points at. */
  public void writeReport(Writer out) throws IOException {
    out.write("<!DOCTYPE html><html lang=\"en\">" + headOf("Report", false).render());
    out.write("<body class=\"report\">");
    for (String path : List.of("jobs", "stages", "storage", "executors", "environment")) {
      out.write(framed(Objects.requireNonNull(find(path)), false).render());
    }
    for (JobStatus job : view.status().jobs()) {
      out.write(framed(JobPages.detail(view, job), false).render());
    }
    for (StageStatus stage : view.status().stages().all()) {
      out.write(framed(StagePages.detail(view, stage), false).render());
    }
    out.write("</body></html>\n");
  }

  private @Nullable Page find(String path) {
    Matcher job = JOB.matcher(path);
    if (job.matches()) {
      JobStatus found = view.status().job(Integer.parseInt(job.group(1)));
      return found == null ? null : JobPages.detail(view, found);
    }
    Matcher stage = STAGE.matcher(path);
    if (stage.matches()) {
      StageStatus found =
          view.status()
              .stages()
              .find(Integer.parseInt(stage.group(1)), Integer.parseInt(stage.group(2)));
      return found == null ? null : StagePages.detail(view, found);
    }
    return switch (path) {
      case "", "jobs" -> JobPages.list(view);
      case "stages" -> StagePages.list(view);
      case "storage" -> ResourcePages.storage(view);
      case "executors" -> ResourcePages.executors(view);
      case "environment" -> ResourcePages.settings(view);
      default -> null;
    };
  }

  private String whole(Page page, boolean following) {
    return document(
        html(headOf(page.title(), following), body(framed(page, following))).withLang("en"));
  }

  private DomContent headOf(String name, boolean following) {
    return head(
        meta().withCharset("utf-8"),
        meta().attr("http-equiv", "Content-Security-Policy").withContent(CONTENT_POLICY),
        meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
        following ? meta().attr("http-equiv", "refresh").withContent("2") : Parts.NOTHING,
        link().withRel("icon").withHref("data:,"),
        title(view.status().start().name() + " · " + name),
        style(rawHtml(STYLE)));
  }

  private DomContent framed(Page page, boolean following) {
    Event.ApplicationStarted start = view.status().start();
    DomContent tabs =
        nav(
            each(
                TABS,
                tab ->
                    a(tab.getValue())
                        .withHref(view.linkTo(tab.getKey()))
                        .withCondClass(page.path().startsWith(tab.getKey()), "current")));
    String about = String.join(" · ", start.id(), start.user(), Parts.moment(start.time()));
    return section(
            header(
                b("Bulti").withClass("brand"),
                tabs,
                div(b(Abbreviation.of(start.name(), 200)), small(about)).withClass("application"),
                standing(page, following)),
            main(page.content()))
        .withId(View.anchorOf(page.path()));
  }

  private DomContent standing(Page page, boolean following) {
    if (view.isLive()) {
      return a(following ? "Pause" : "Follow")
          .withHref(view.linkTo(page.path(), view.query(), !following))
          .withTitle("Reloads the page every two seconds")
          .withClass("button");
    }
    Event.ApplicationEnded end = view.status().end();
    if (end == null) {
      return Parts.badge("failed", "log ends early");
    }
    return end.exitCode() == 0
        ? Parts.badge("succeeded", "ended")
        : Parts.badge("failed", "exit code " + end.exitCode());
  }

  private static String readStyle() {
    try (InputStream in = Objects.requireNonNull(Site.class.getResourceAsStream("style.css"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
