package bulti.ui.page;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.tag;

import bulti.core.plan.CallSite;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.status.Abbreviation;
import bulti.driver.status.Span;
import bulti.driver.status.StageStatus;
import bulti.driver.status.State;
import bulti.ui.text.Words;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A job's stages from left to right, each with its operators from top to bottom. */
final class PlanDrawing {
  private static final int MOST_STAGES = 30;
  private static final int MOST_ROWS = 9;
  private static final int WIDTH = 250;
  private static final int GAP = 56;
  private static final int HEAD = 34;
  private static final int ROW = 44;
  private static final int MARGIN = 4;
  private static final int LONGEST_LABEL = 29;

  private record Row(String title, String place, boolean cached) {}

  private record Box(StageStatus stage, List<Row> rows, int x, int y) {
    int height() {
      return HEAD + ROW * rows.size() + 4;
    }
  }

  private PlanDrawing() {}

  /** Draws the first of {@code stages}, which begin with the result's, and those that feed it. */
  static DomContent of(View view, List<StageStatus> stages, Function<StageStatus, State> states) {
    List<StageStatus> drawn = stages.subList(0, Math.min(MOST_STAGES, stages.size()));
    Map<Integer, Box> boxes = layOut(drawn);
    int width = boxes.values().stream().mapToInt(box -> box.x + WIDTH).max().orElse(0) + MARGIN;
    int height = boxes.values().stream().mapToInt(box -> box.y + box.height()).max().orElse(0);
    ContainerTag<?> canvas = Svg.canvas(width, height + MARGIN, "Stages and their operators");
    canvas.attr("width", width).withClass("plan");
    for (Box box : boxes.values()) {
      for (int parent : box.stage.info().parents()) {
        Box from = boxes.get(parent);
        if (from != null) {
          canvas.with(shuffle(from, box));
        }
      }
    }
    for (Box box : boxes.values()) {
      canvas.with(draw(view, box, states.apply(box.stage)));
    }
    return each(
        div(canvas).withClass("scroll"),
        drawn.size() < stages.size()
            ? Parts.note("Only the last " + MOST_STAGES + " stages are drawn.")
            : Parts.NOTHING);
  }

  /** A stage's column is the length of the longest way from it to the result. */
  private static Map<Integer, Box> layOut(List<StageStatus> stages) {
    Map<Integer, Integer> depths = new HashMap<>();
    stages.forEach(stage -> depths.put(stage.id(), 0));
    for (int round = 0; round < stages.size(); round++) {
      for (StageStatus stage : stages) {
        int beyond = depths.getOrDefault(stage.id(), 0) + 1;
        for (int parent : stage.info().parents()) {
          depths.computeIfPresent(parent, (id, depth) -> Math.max(depth, beyond));
        }
      }
    }
    int deepest = depths.values().stream().reduce(0, Math::max);
    int[] filled = new int[deepest + 1];
    Map<Integer, Box> boxes = new LinkedHashMap<>();
    for (StageStatus stage :
        stages.stream().sorted(Comparator.comparingInt(StageStatus::id)).toList()) {
      int column = deepest - depths.getOrDefault(stage.id(), 0);
      Box box =
          new Box(stage, rows(stage), MARGIN + column * (WIDTH + GAP), MARGIN + filled[column]);
      filled[column] += box.height() + 20;
      boxes.put(stage.id(), box);
    }
    return boxes;
  }

  /** One call of the user's may make several datasets, which share a row. */
  private static List<Row> rows(StageStatus stage) {
    List<PlanNodeInfo> datasets = new ArrayList<>(stage.info().datasets());
    datasets.sort(Comparator.comparingInt(PlanNodeInfo::id));
    List<Row> rows = new ArrayList<>();
    CallSite previous = null;
    for (PlanNodeInfo dataset : datasets) {
      boolean cached = dataset.storage().keeps();
      if (dataset.site().equals(previous) && !rows.get(rows.size() - 1).cached) {
        rows.remove(rows.size() - 1);
      }
      previous = dataset.site();
      String title = previous.operation() + (dataset.name() == null ? "" : " · " + dataset.name());
      rows.add(new Row(title, previous.place(), cached));
    }
    if (!stage.info().writesShuffle() && !stage.info().site().equals(previous)) {
      rows.add(new Row(stage.info().site().operation(), stage.info().site().place(), false));
    }
    if (rows.size() > MOST_ROWS) {
      List<Row> middle = rows.subList(MOST_ROWS / 2, rows.size() - MOST_ROWS / 2);
      int hidden = middle.size() + stage.datasets() - datasets.size();
      boolean cached = middle.stream().anyMatch(Row::cached);
      middle.clear();
      middle.add(new Row("…", Words.number(hidden) + " more", cached));
    }
    return rows;
  }

  private static DomContent draw(View view, Box box, State state) {
    String look = state.name().toLowerCase(Locale.ROOT);
    ContainerTag<?> group = tag("a");
    group.attr("href", view.linkTo(View.pathOf(box.stage))).withClasses("stage", look);
    Span span = box.stage.span();
    String figures =
        state == State.SKIPPED || state == State.PENDING
            ? look
            : Words.count(box.stage.planned(), "task") + ", " + Words.time(span.millis(view.now()));
    group.with(
        Svg.box(box.x, box.y, WIDTH, box.height(), "frame"),
        Svg.box(box.x + 11, box.y + 12, 10, 10, Timeline.colourOf(box.stage.id())),
        Svg.label(box.x + 27, box.y + 22, "Stage " + box.stage.id(), "strong"),
        Svg.label(box.x + WIDTH - 12, box.y + 22, figures, "faint end"));
    int y = box.y + HEAD;
    for (Row row : box.rows) {
      if (y > box.y + HEAD) {
        group.with(Svg.line("M" + (box.x + WIDTH / 2) + " " + (y - 6) + "v6", "edge"));
      }
      group.with(
          Svg.box(box.x + 10, y, WIDTH - 20, ROW - 6, row.cached ? "operator cached" : "operator")
              .with(Svg.hint(row.title + " " + row.place)),
          Svg.label(
              box.x + 18,
              y + 16,
              Abbreviation.of(row.title, LONGEST_LABEL - (row.cached ? 7 : 0)),
              "strong"),
          Svg.label(box.x + 18, y + 31, Abbreviation.of(row.place, LONGEST_LABEL), "faint source"),
          row.cached ? Svg.label(box.x + WIDTH - 18, y + 16, "cached", "mark end") : Parts.NOTHING);
      y += ROW;
    }
    return group;
  }

  private static DomContent shuffle(Box from, Box to) {
    int startX = from.x + WIDTH;
    int startY = from.y + from.height() - ROW / 2 - 6;
    int endY = to.y + HEAD + ROW / 2 - 3;
    String curve =
        String.format(
            Locale.ROOT,
            "M%d %dC%d %d %d %d %d %dm-7 -4l7 4l-7 4",
            startX,
            startY,
            startX + GAP / 2,
            startY,
            to.x - GAP * 2 / 3,
            endY,
            to.x,
            endY);
    return Svg.line(curve, "edge");
  }
}
