package bulti.ui.terminal;

import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.Metric;
import bulti.driver.status.State;
import bulti.driver.status.Totals;
import bulti.ui.finding.Finding;
import bulti.ui.finding.Findings;
import bulti.ui.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table that ends an application: its slowest jobs, the totals, and the top findings. */
public final class Summary implements Listener {
  private static final int MOST_JOBS = 6;
  private static final int MOST_FINDINGS = 3;
  private static final int LONGEST_ACTION = 44;
  private static final int LONGEST_ACCUMULATOR = 160;
  private static final List<String> HEADINGS =
      List.of(
          "Job",
          "Action",
          "Time",
          "Read",
          "Shuffled",
          "Spilled",
          "Written",
          "Rows",
          "Local",
          "Retries");

  private final ApplicationStatus status;
  private final Findings findings;
  private final Supplier<List<AccumulatorValue>> accumulators;
  private final Consumer<String> out;

  /** In the order of their ends. The status may have dropped them by the end. */
  private final List<JobStatus> slowest = new ArrayList<>();

  public Summary(
      ApplicationStatus status,
      Findings findings,
      Supplier<List<AccumulatorValue>> accumulators,
      Consumer<String> out) {
    this.accumulators = accumulators;
    this.status = status;
    this.findings = findings;
    this.out = out;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      synchronized (status) {
        consider(status.job(ended.job()));
      }
    } else if (event instanceof Event.ApplicationEnded) {
      List<AccumulatorValue> named = accumulators.get();
      String table;
      synchronized (status) {
        table = status.jobCount() == 0 ? "" : table(named);
      }
      out.accept(table);
    }
  }

  private void consider(@Nullable JobStatus job) {
    if (job == null) {
      return;
    }
    slowest.add(job);
    if (slowest.size() > MOST_JOBS) {
      JobStatus quickest = job;
      for (JobStatus other : slowest) {
        quickest = other.span().millis(0) < quickest.span().millis(0) ? other : quickest;
      }
      slowest.remove(quickest);
    }
  }

  private String table(List<AccumulatorValue> named) {
    List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
    for (JobStatus job : slowest) {
      String mark =
          job.span().isCancelled()
              ? "CANCELLED "
              : job.span().state() == State.FAILED ? "FAILED " : "";
      String action = Abbreviation.of(mark + Words.harmless(job.site().toString()), LONGEST_ACTION);
      rows.add(row(Integer.toString(job.id()), action, job.span().millis(0), job.totals()));
    }
    String all =
        Words.count(status.jobCount(), "job")
            + (status.failedJobs() > 0 ? ", " + Words.number(status.failedJobs()) + " failed" : "")
            + (status.cancelledJobs() > 0
                ? ", " + Words.number(status.cancelledJobs()) + " cancelled"
                : "")
            + (status.jobCount() > slowest.size() ? " (the slowest are above)" : "");
    rows.add(row("All", all, status.now() - status.start().time(), status.totals()));
    StringBuilder text = align(rows);
    for (AccumulatorValue each : named) {
      String line = "Accumulator " + each.name() + ": " + each.total();
      text.append(Abbreviation.of(Words.harmless(line), LONGEST_ACCUMULATOR)).append('\n');
    }
    List<Finding> found = findings.all();
    for (Finding finding : found.subList(0, Math.min(MOST_FINDINGS, found.size()))) {
      String claim =
          finding.kind().title() + " in " + finding.site() + ": " + finding.observation();
      text.append(Words.harmless(claim)).append("\n  Try: ").append(finding.advice()).append('\n');
    }
    return text.toString();
  }

  private static List<String> row(String job, String action, long millis, Totals totals) {
    return List.of(
        job,
        action,
        Words.time(millis),
        Words.bytes(totals.of(Metric.INPUT_BYTES)),
        Words.bytes(totals.of(Metric.SHUFFLE_WRITTEN_BYTES)),
        Words.bytes(totals.of(Metric.SPILLED_BYTES)),
        Words.bytes(totals.of(Metric.OUTPUT_BYTES)),
        Words.number(totals.of(Metric.OUTPUT_RECORDS)),
        Words.locality(totals),
        Words.number(totals.retries()));
  }

  /** Words to the left, figures to the right. */
  private static StringBuilder align(List<List<String>> rows) {
    int[] widths = new int[HEADINGS.size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        text.append(column == 0 ? "" : "  ").append(column < 2 ? cell + padding : padding + cell);
      }
      text.append('\n');
    }
    return text;
  }
}
