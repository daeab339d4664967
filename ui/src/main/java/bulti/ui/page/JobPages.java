package bulti.ui.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.text;

import bulti.driver.status.Abbreviation;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import bulti.driver.status.Stages;
import bulti.driver.status.State;
import bulti.ui.finding.Finding;
import bulti.ui.text.Words;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The list of jobs, which is the first page, and the page of one job. */
final class JobPages {
  private static final int MOST_FINDINGS = 12;

  private JobPages() {}

  static Page list(View view) {
    ApplicationStatus status = view.status();
    List<JobStatus> jobs = status.jobs();
    List<Finding> findings = view.findings().all();
    DomContent table =
        new Table<JobStatus>()
            .column(
                "Job",
                job -> a(Integer.toString(job.id())).withHref(view.linkTo("jobs/" + job.id())))
            .column("Action", job -> action(view, job))
            .column("State", job -> Parts.state(job.span()))
            .column("Tasks", job -> Parts.tasksDone(job.totals(), job.neededTasks()))
            .figure("Started", job -> "+" + Words.time(job.span().start() - status.start().time()))
            .figure("Time", job -> Words.time(job.span().millis(view.now())))
            .traffic(JobStatus::totals)
            .of(jobs, "No job has started yet.");
    return new Page(
        "jobs",
        "Jobs",
        each(
            Parts.tiles(view.now() - status.start().time(), status.totals()),
            findings.isEmpty()
                ? Parts.note("No findings: nothing has stood out as slow.")
                : Parts.findings(
                    view, findings.subList(0, Math.min(MOST_FINDINGS, findings.size()))),
            Parts.card(
                Words.count(status.jobCount(), "job"),
                table,
                jobs.size() < status.jobCount()
                    ? Parts.note("The latest " + Words.number(jobs.size()) + " are kept.")
                    : Parts.NOTHING)));
  }

  private static DomContent action(View view, JobStatus job) {
    String description = job.description();
    return each(
        a(Parts.site(job.site())).withHref(view.linkTo("jobs/" + job.id())),
        description == null ? Parts.NOTHING : div(description).withClass("faint"),
        Parts.failure(job.span().failure()));
  }

  static Page detail(View view, JobStatus job) {
    Stages all = view.status().stages();
    List<StageStatus> latest =
        job.stages().stream().map(all::latest).filter(Objects::nonNull).toList();
    Function<StageStatus, State> states =
        stage ->
            job.ran(stage.id())
                ? stage.span().state()
                : job.span().hasEnded() || stage.span().hasEnded() ? State.SKIPPED : State.PENDING;
    List<StageStatus> ran =
        job.stages().stream()
            .filter(job::ran)
            .flatMap(id -> all.attemptsAt(id).stream())
            .filter(stage -> stage.span().end(view.now()) >= job.span().start())
            .filter(stage -> stage.span().start() <= job.span().end(view.now()))
            .toList();
    List<String> labels = new ArrayList<>(List.of("Started " + Parts.moment(job.span().start())));
    Optional.ofNullable(job.description()).ifPresent(labels::add);
    Optional.ofNullable(job.group())
        .ifPresent(group -> labels.add("Group " + Abbreviation.of(group, JobStatus.LONGEST_LABEL)));
    job.tags().forEach(tag -> labels.add("Tag " + Abbreviation.of(tag, JobStatus.LONGEST_LABEL)));
    return new Page(
        "jobs/" + job.id(),
        "Job " + job.id(),
        each(
            h1(text("Job " + job.id() + " "), Parts.site(job.site()), Parts.state(job.span())),
            Parts.note(String.join(" · ", labels)),
            Parts.failure(job.span().failure()),
            each(
                ran.stream()
                    .filter(stage -> stage.totals().failed() > 0)
                    .limit(1)
                    .map(stage -> Parts.firstFailure(view, stage))),
            Parts.tiles(job.span().millis(view.now()), job.totals()),
            Parts.findings(
                view, view.findings().ofStages(job.stages().stream().filter(job::ran).toList())),
            Parts.card("Plan", PlanDrawing.of(view, latest, states)),
            Parts.card("Tasks by executor", Timeline.of(view, ran)),
            Parts.card("Stages that ran", StagePages.tableOf(view, ran))));
  }
}
