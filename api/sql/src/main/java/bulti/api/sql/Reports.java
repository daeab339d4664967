package bulti.api.sql;

import bulti.operators.ApiCall;
import bulti.sql.expression.Expression;
import bulti.sql.session.Relation;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.value.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What people look at: {@code show}'s table, and {@code describe}'s figures. */
public final class Reports {
  private static final List<String> FIGURES = List.of("count", "mean", "stddev", "min", "max");

  private Reports() {}

  public static String show(
      ApiCall call, Relation relation, int rows, int truncate, boolean vertical) {
    int limit = Math.min(Math.max(rows, 0), Integer.MAX_VALUE - 1);
    SqlStruct schema = relation.schema();
    ZoneId zone = relation.session().options().zone();
    List<List<String>> cells = new ArrayList<>();
    for (@Nullable Object[] row : relation.take(call, limit + 1)) {
      cells.add(
          IntStream.range(0, schema.size())
              .mapToObj(i -> ValueText.shown(row[i], schema.field(i).type(), zone))
              .toList());
    }
    return ShownTable.render(schema.names(), cells, limit, truncate, vertical);
  }

  /** A row for each figure, and a column of text for each column of numbers or of text. */
  public static Relation describe(ApiCall call, Relation relation) {
    List<SqlField> fields = new ArrayList<>(List.of(text("summary")));
    List<Expression> aggregates = new ArrayList<>();
    for (int i = 0; i < relation.schema().size(); i++) {
      SqlField field = relation.schema().field(i);
      if (field.type().isNumeric() || field.type() == Primitive.STRING) {
        fields.add(text(field.name()));
        for (String figure : FIGURES) {
          aggregates.add(figure(figure, relation.columns().get(i), field));
        }
      }
    }
    @Nullable Object[] values =
        aggregates.isEmpty()
            ? new Object[0]
            : relation.aggregate(List.of(), aggregates).collect(call).get(0);
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int figure = 0; figure < FIGURES.size(); figure++) {
      @Nullable Object[] row = new Object[fields.size()];
      row[0] = FIGURES.get(figure);
      for (int column = 1; column < row.length; column++) {
        row[column] = values[(column - 1) * FIGURES.size() + figure];
      }
      rows.add(row);
    }
    return relation.session().local(new SqlStruct(fields), rows);
  }

  private static Expression figure(String name, Expression column, SqlField field) {
    boolean parsed =
        field.type() == Primitive.STRING && (name.equals("mean") || name.equals("stddev"));
    Expression input = parsed ? new Expression.Cast(column, Primitive.DOUBLE, true) : column;
    return new Expression.Cast(Expression.call(name, input), Primitive.STRING, false);
  }

  private static SqlField text(String name) {
    return new SqlField(name, Primitive.STRING, true);
  }
}
