package bulti.operators;

import bulti.core.plan.PlanNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** Describes how a dataset is made. */
public final class Lineage {
  private static final int DEEPEST_INDENT = 120;

  private Lineage() {}

  /**
   * A line for the dataset and each that it is made from. Each shuffle indents what feeds it and
   * gives its number of partitions. A dataset's own lineage is listed only once.
   */
  public static String describe(PlanNode dataset, Function<PlanNode, String> label) {
    StringJoiner lines = new StringJoiner("\n");
    Set<Integer> listed = new HashSet<>();
    Deque<Line> open = new ArrayDeque<>();
    open.push(Line.heading(dataset, "", ""));
    while (!open.isEmpty()) {
      Line line = open.pop();
      lines.add(line.prefix + label.apply(line.dataset));
      List<PlanNode> parents = listed.add(line.dataset.id()) ? line.dataset.parents() : List.of();
      for (int index = parents.size() - 1; index >= 0; index--) {
        PlanNode parent = parents.get(index);
        open.push(
            line.dataset.isShuffled(index)
                ? Line.heading(parent, line.indent, "+-")
                : new Line(parent, line.indent + "|  ", line.indent));
      }
    }
    return lines.toString();
  }

  private record Line(PlanNode dataset, String prefix, String indent) {
    static Line heading(PlanNode dataset, String indent, String branch) {
      String prefix = indent + branch + "(" + dataset.partitions() + ") ";
      return new Line(dataset, prefix, " ".repeat(Math.min(DEEPEST_INDENT, prefix.length() - 3)));
    }
  }
}
