package bulti.python.sql;

import bulti.python.Request;
import bulti.sql.expression.Expression;
import bulti.sql.session.Relation;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.type.TypeJson;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a request's next argument as one of SQL's things. Types come as JSON. */
final class Operands {
  private Operands() {}

  static long whole(Request request) {
    return ((Number) Objects.requireNonNull(request.next())).longValue();
  }

  static SqlType type(Request request) {
    return TypeJson.read(request.text());
  }

  static SqlStruct schema(Request request) {
    return (SqlStruct) type(request);
  }

  static @Nullable SqlStruct optionalSchema(Request request) {
    String json = request.optionalText();
    return json == null ? null : (SqlStruct) TypeJson.read(json);
  }

  static List<String> names(Request request) {
    return Objects.requireNonNull(optionalNames(request));
  }

  static @Nullable List<String> optionalNames(Request request) {
    List<?> names = (List<?>) request.next();
    return names == null ? null : names.stream().map(String.class::cast).toList();
  }

  static Relation relation(Request request) {
    return request.kept(Relation.class);
  }

  static Expression column(Request request) {
    return request.kept(Expression.class);
  }

  static @Nullable Expression optionalColumn(Request request) {
    Object handle = request.next();
    return handle == null ? null : request.kept(handle, Expression.class);
  }

  static List<Expression> columns(Request request) {
    return request.list().stream().map(handle -> request.kept(handle, Expression.class)).toList();
  }
}
