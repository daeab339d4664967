package bulti.ui.page;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import bulti.driver.status.Metric;
import bulti.driver.status.Totals;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** A table that is declared column by column. */
final class Table<T> {
  private final List<Column<T>> columns = new ArrayList<>();

  /** A narrow screen has no row of headings, and shows the label beside each cell. */
  private record Column<T>(
      String label, DomContent heading, String look, Function<T, DomContent> cell) {}

  Table<T> column(String heading, Function<T, DomContent> cell) {
    columns.add(new Column<>(heading, text(heading), "", cell));
    return this;
  }

  Table<T> words(String heading, Function<T, String> cell) {
    return column(heading, row -> text(cell.apply(row)));
  }

  /** A column that is set to the right. */
  Table<T> figure(String heading, Function<T, String> cell) {
    return figure(heading, text(heading), cell);
  }

  Table<T> figure(String label, DomContent heading, Function<T, String> cell) {
    columns.add(new Column<>(label, heading, "figure", row -> text(cell.apply(row))));
    return this;
  }

  /** The columns of bytes that jobs, stages and executors all have. */
  Table<T> traffic(Function<T, Totals> totals) {
    return bytes("Read", Metric.INPUT_BYTES, totals)
        .bytes("Shuffle in", Metric.SHUFFLE_READ_BYTES, totals)
        .bytes("Shuffle out", Metric.SHUFFLE_WRITTEN_BYTES, totals)
        .bytes("Spilled", Metric.SPILLED_BYTES, totals);
  }

  private Table<T> bytes(String heading, Metric metric, Function<T, Totals> totals) {
    return figure(heading, row -> Parts.bytesOrDash(totals.apply(row).of(metric)));
  }

  DomContent of(Collection<T> rows, String ifEmpty) {
    if (rows.isEmpty()) {
      return Parts.note(ifEmpty);
    }
    DomContent headings =
        tr(
            each(
                columns,
                column -> th(column.heading).withCondClass(!column.look.isEmpty(), column.look)));
    return div(table(thead(headings), tbody(each(rows, this::row)))).withClass("scroll");
  }

  private DomContent row(T row) {
    return tr(
        each(
            columns,
            column ->
                td(column.cell.apply(row))
                    .withData("label", column.label)
                    .withCondClass(!column.look.isEmpty(), column.look)));
  }
}
