package bulti.python.sql;

import static bulti.python.sql.Operands.column;
import static bulti.python.sql.Operands.columns;

import bulti.api.sql.Columns;
import bulti.core.function.Chain;
import bulti.core.plan.PartitionFunction;
import bulti.python.Request;
import bulti.python.wire.PlainPickles;
import bulti.sql.expression.Expression;
import bulti.sql.expression.UserFunction;
import bulti.sql.session.SqlSession;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.type.TypeJson;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the expressions behind Python's columns. */
final class ColumnRequests {
  private ColumnRequests() {}

  static Object answer(String verb, Request request) {
    return switch (verb) {
      case "text" -> column(request).toString();
      case "function" -> request.keep(function(request));
      default -> request.keep(expression(verb, request));
    };
  }

  private static Expression expression(String verb, Request request) {
    return switch (verb) {
      case "named" -> Expression.column(request.text());
      case "parse" -> request.kept(SqlSession.class).expression(request.text());
      case "of" -> Operands.relation(request).column(request.text());
      case "at" -> Operands.relation(request).columns().get(request.integer());
      case "decimal" -> Expression.Literal.of(new BigDecimal(request.text()));
      case "literal" -> {
        SqlType type = Operands.type(request);
        yield new Expression.Literal(PlainRows.fromPlain(request.next(), type), type);
      }
      case "call" -> new Expression.Call(request.text(), columns(request), request.flag());
      case "userCall" ->
          new Expression.UserCall(request.kept(UserFunction.class), columns(request));
      case "extract" -> new Expression.Extract(column(request), column(request));
      case "case" -> new Expression.Case(List.of(column(request)), List.of(column(request)), null);
      case "when" -> Columns.when(column(request), column(request), column(request));
      case "otherwise" -> Columns.otherwise(column(request), column(request));
      case "alias" ->
          new Expression.Alias(column(request), Operands.names(request), request.optionalText());
      case "cast" -> new Expression.Cast(column(request), Operands.type(request), request.flag());
      case "order" -> new Expression.SortOrder(column(request), request.flag(), request.flag());
      default -> throw request.unknown();
    };
  }

  private static UserFunction function(Request request) {
    String name = request.text();
    SqlType result = Operands.type(request);
    boolean deterministic = request.flag();
    // The binder holds all of it, so that its broadcasts last as long as any plan that calls it.
    Request.Sealed program = request.program();
    return new UserFunction(
        name,
        List.of(),
        result,
        true,
        deterministic,
        types -> {
          List<SqlField> fields = types.stream().map(type -> new SqlField("", type, true)).toList();
          return inWorker(program.function(), new SqlStruct(fields), result);
        });
  }

  /** The worker's first record is the arguments' schema. */
  private static UserFunction.Batched inWorker(
      PartitionFunction program, SqlStruct arguments, SqlType result) {
    String schema = TypeJson.write(arguments);
    return (rows, scope) -> {
      Iterator<@Nullable Object> heading =
          Collections.<@Nullable Object>singleton(PlainPickles.of(List.of(schema))).iterator();
      Iterator<@Nullable Object> frames =
          new Chain(2, part -> part == 0 ? heading : PlainRows.frames(rows, arguments), null);
      return PlainRows.values(
          program.apply(scope.identity().partition(), new OneInput(frames), scope), result);
    };
  }

  private record OneInput(Iterator<@Nullable Object> frames) implements PartitionFunction.Inputs {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public Iterator<@Nullable Object> open(int input) {
      return frames;
    }
  }
}
