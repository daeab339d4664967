package bulti.ui.page;

import static j2html.TagCreator.each;

import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.StageStatus;
import bulti.driver.status.TaskStatus;
import bulti.ui.text.Words;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tasks over time, in lanes under their executors. Tasks too short to tell apart share a bar, so
 * the drawing's size does not grow with their number.
 */
final class Timeline {
  /** Places along the axis are in thousandths of the width, so that text keeps its size. */
  private static final int WIDTH = 1000;

  private static final int HEADING = 16;
  private static final int TOP = 22;
  private static final int MOST_LANES = 200;
  private static final int COLOURS = 6;

  private final long start;
  private final long length;
  private final long now;
  private final int mostBars;

  private Timeline(long start, long end, long now, int mostBars) {
    this.start = start;
    this.length = Math.max(1, end - start);
    this.now = now;
    this.mostBars = mostBars;
  }

  static DomContent of(View view, List<StageStatus> stages) {
    long now = view.now();
    List<TaskStatus> tasks = new ArrayList<>();
    stages.forEach(stage -> tasks.addAll(stage.tasks()));
    if (tasks.isEmpty()) {
      return Parts.note("No tasks are kept to draw.");
    }
    tasks.sort(Comparator.comparingLong(task -> task.info().launchTime()));
    // From the first stage's start, so that a wait for executors shows.
    long start =
        stages.stream()
            .mapToLong(stage -> stage.span().start())
            .reduce(tasks.get(0).info().launchTime(), Math::min);
    long end = tasks.stream().mapToLong(task -> task.end(now)).max().orElseThrow();
    return new Timeline(start, end, now, view.isLive() ? 3000 : 300).draw(lanesOf(tasks, now));
  }

  /** Each task takes its executor's first lane that is free. */
  private static Map<String, List<List<TaskStatus>>> lanesOf(List<TaskStatus> tasks, long now) {
    Map<String, List<List<TaskStatus>>> lanes =
        new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(id -> id));
    for (TaskStatus task : tasks) {
      List<List<TaskStatus>> own =
          lanes.computeIfAbsent(task.info().executor(), id -> new ArrayList<>());
      int index = 0;
      while (index < own.size() && last(own.get(index)).end(now) > task.info().launchTime()) {
        index++;
      }
      if (index == own.size() && index < MOST_LANES) {
        own.add(new ArrayList<>());
      }
      own.get(Math.min(index, own.size() - 1)).add(task);
    }
    return lanes;
  }

  private static TaskStatus last(List<TaskStatus> lane) {
    return lane.get(lane.size() - 1);
  }

  private DomContent draw(Map<String, List<List<TaskStatus>>> executors) {
    int lanes = Math.min(MOST_LANES, executors.values().stream().mapToInt(List::size).sum());
    int pitch = lanes <= 16 ? 16 : lanes <= 64 ? 8 : 4;
    double narrowest = Math.max(3, (double) lanes * WIDTH / mostBars);
    List<DomContent> shapes = new ArrayList<>();
    int y = TOP;
    int drawnLanes = 0;
    int drawnExecutors = 0;
    for (List<List<TaskStatus>> own : executors.values()) {
      if (drawnLanes >= MOST_LANES) {
        break;
      }
      TaskInfo first = own.get(0).get(0).info();
      int height = HEADING + own.size() * pitch;
      shapes.add(Svg.stretchedBox(0, y - 3, WIDTH, height + 4, "band"));
      shapes.add(
          Svg.label(
              4,
              y + 10,
              Abbreviation.of("Executor " + first.executor() + " · " + first.host(), 50),
              "faint"));
      for (int index = 0; index < own.size(); index++) {
        addBars(
            own.get(index),
            y + HEADING + index * pitch,
            pitch - (pitch > 4 ? 2 : 1),
            narrowest,
            shapes);
      }
      y += height + 10;
      drawnLanes += own.size();
      drawnExecutors++;
    }
    ContainerTag<?> canvas = Svg.stretchedCanvas(y, "Tasks over time, by executor");
    canvas.withClass("timeline");
    canvas.with(axis(y)).with(shapes);
    int hidden = executors.size() - drawnExecutors;
    return each(
        canvas,
        hidden > 0
            ? Parts.note(Words.count(hidden, "more executor") + " not drawn.")
            : Parts.NOTHING);
  }

  private void addBars(
      List<TaskStatus> lane, int y, int height, double narrowest, List<DomContent> shapes) {
    for (int from = 0, to; from < lane.size(); from = to) {
      TaskStatus first = lane.get(from);
      double left = xOf(first.info().launchTime());
      boolean failed = first.hasFailed();
      for (to = from + 1; to < lane.size() && xOf(lane.get(to).end(now)) - left < narrowest; to++) {
        failed |= lane.get(to).hasFailed();
      }
      double width = Math.max(2, xOf(lane.get(to - 1).end(now)) - left - 0.6);
      String look =
          failed
              ? "failed"
              : first.ending() == TaskEnding.KILLED
                  ? "killed"
                  : colourOf(first.info().stage()) + (first.ending() == null ? " open" : "");
      String what =
          to - from > 1
              ? Words.count(to - from, "task")
              : "partition " + first.info().partition() + ", " + Words.time(first.millis(now));
      shapes.add(
          Svg.stretchedBox(left, y, width, height, look)
              .with(Svg.hint("Stage " + first.info().stage() + ", " + what)));
    }
  }

  static String colourOf(int stage) {
    return "colour" + stage % COLOURS;
  }

  private List<DomContent> axis(int height) {
    long step = 1;
    for (int index = 0; length / step > 10; index++) {
      step = index % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    List<DomContent> marks = new ArrayList<>();
    for (long time = 0; time <= length; time += step) {
      double x = Svg.round(xOf(start + time));
      marks.add(Svg.stretchedBox(x, 15, 1, height - 21, "grid"));
      // A narrow screen shows every third label, and none that would cross its edge.
      String look = time / step % 3 == 0 && x < 0.8 * WIDTH ? "faint" : "faint minor";
      if (x < 0.92 * WIDTH) {
        marks.add(Svg.label(0, 11, Words.time(time), look).attr("x", Svg.share(x)));
      }
    }
    return marks;
  }

  private double xOf(long time) {
    return (double) (time - start) * (WIDTH - 2) / length;
  }
}
