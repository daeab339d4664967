package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.function.Coercion;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Term;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the rows of VALUES. */
public final class InlineTables {
  /** Rows and their schema, whose columns are called col1, col2 and so on. */
  public record Table(SqlStruct schema, List<@Nullable Object[]> rows) {}

  private InlineTables() {}

  /** The expressions may name no column, so {@code nothing} is a plan that has none. */
  public static Table of(Catalog catalog, LogicalPlan nothing, List<List<Expression>> given) {
    Resolver resolver = new Resolver(catalog, nothing, false);
    List<List<Term>> rows =
        given.stream().map(row -> row.stream().map(resolver::resolve).toList()).toList();
    int width = rows.get(0).size();
    for (List<Term> row : rows) {
      if (row.size() != width) {
        throw SqlException.analysis(
            "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
            "A row of VALUES has " + row.size() + " values, not " + width + ".");
      } else if (!row.stream().allMatch(Terms::isFoldable)) {
        throw SqlException.unsupported("VALUES of anything but constants");
      }
    }
    List<SqlField> fields = new ArrayList<>();
    List<@Nullable Object[]> values = new ArrayList<>();
    rows.forEach(row -> values.add(new Object[width]));
    for (int column = 0; column < width; column++) {
      List<Term> terms = new ArrayList<>();
      for (List<Term> row : rows) {
        terms.add(row.get(column));
      }
      SqlType type = common(terms.stream().map(Term::type).toList(), catalog.options());
      fields.add(new SqlField("col" + (column + 1), type, terms.stream().anyMatch(Term::nullable)));
      for (int row = 0; row < terms.size(); row++) {
        values.get(row)[column] =
            Evaluators.valueOf(Coercion.to(type, terms.get(row), catalog.options()));
      }
    }
    return new Table(new SqlStruct(fields), values);
  }

  private static SqlType common(List<SqlType> types, SqlOptions options) {
    SqlType type = Coercion.common(types, options);
    if (type == null || (type != Primitive.STRING && types.contains(Primitive.STRING))) {
      throw SqlException.analysis(
          "INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE",
          "A column of VALUES mixes " + types.stream().distinct().map(SqlType::sql).toList() + ".");
    }
    return type;
  }
}
