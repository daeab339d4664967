package bulti.api.sql;

import bulti.sql.type.TypeTree;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lays out the text of cells as {@code show} prints it. */
final class ShownTable {
  private static final int NARROWEST = 3;
  private static final String ELLIPSIS = "...";

  /** The East Asian characters that take two columns of a terminal. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\x{1100}-\\x{115F}\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}"
              + "\\x{FE10}-\\x{FE19}\\x{FE30}-\\x{FE6F}\\x{FF00}-\\x{FF60}\\x{FFE0}-\\x{FFE6}]");

  private final List<String> names;
  private final List<List<String>> rows;
  private final int truncate;
  private final StringBuilder text = new StringBuilder();

  private ShownTable(List<String> names, List<List<String>> rows, int truncate) {
    this.truncate = truncate;
    this.names = names.stream().map(TypeTree::escaped).toList();
    this.rows = rows.stream().map(row -> row.stream().map(this::cell).toList()).toList();
  }

  /** Given more than {@code limit} rows, it says that it leaves some out. */
  static String render(
      List<String> names, List<List<String>> rows, int limit, int truncate, boolean vertical) {
    ShownTable table =
        new ShownTable(names, rows.subList(0, Math.min(limit, rows.size())), truncate);
    if (vertical) {
      table.records();
    } else {
      table.grid();
    }
    if (vertical && table.rows.isEmpty()) {
      table.text.append("(0 rows)");
    } else if (rows.size() > limit) {
      table.text.append("only showing top ").append(limit).append(limit == 1 ? " row" : " rows");
    }
    return table.text.toString();
  }

  private void grid() {
    List<Integer> widths = new ArrayList<>();
    List<String> dashes = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      int width = Math.max(NARROWEST, width(names.get(column)));
      for (List<String> row : rows) {
        width = Math.max(width, width(row.get(column)));
      }
      widths.add(width);
      dashes.add("-".repeat(width));
    }
    String rule = "+" + String.join("+", dashes) + "+\n";
    text.append(rule).append(line(names, widths)).append(rule);
    rows.forEach(row -> text.append(line(row, widths)));
    text.append(rule);
  }

  private String line(List<String> cells, List<Integer> widths) {
    List<String> padded = new ArrayList<>();
    for (String cell : cells) {
      String gap = gap(cell, widths.get(padded.size()));
      padded.add(truncate > 0 ? gap + cell : cell + gap);
    }
    return "|" + String.join("|", padded) + "|\n";
  }

  private void records() {
    int nameWidth = widest(names);
    int cellWidth = rows.stream().mapToInt(ShownTable::widest).max().orElse(NARROWEST);
    for (int index = 0; index < rows.size(); index++) {
      String heading = "-RECORD " + index;
      text.append(heading);
      text.append("-".repeat(Math.max(0, nameWidth + cellWidth + 5 - heading.length())));
      text.append('\n');
      for (int column = 0; column < names.size(); column++) {
        String name = names.get(column);
        String cell = rows.get(index).get(column);
        text.append(' ').append(name).append(gap(name, nameWidth));
        text.append(" | ").append(cell).append(gap(cell, cellWidth)).append(" \n");
      }
    }
  }

  private String cell(String value) {
    String cell = TypeTree.escaped(value);
    if (truncate <= 0 || cell.length() <= truncate) {
      return cell;
    }
    return truncate <= ELLIPSIS.length()
        ? cell.substring(0, truncate)
        : cell.substring(0, truncate - ELLIPSIS.length()) + ELLIPSIS;
  }

  private static String gap(String cell, int width) {
    return " ".repeat(width - width(cell));
  }

  private static int widest(List<String> cells) {
    return cells.stream().mapToInt(ShownTable::width).reduce(NARROWEST, Math::max);
  }

  private static int width(String cell) {
    return cell.length() + (int) WIDE.matcher(cell).results().count();
  }
}
