package bulti.sql.function;

import bulti.sql.error.SqlException;
import bulti.sql.expression.UserFunction;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import java.util.List;
import java.util.Objects;

/** Calls of users' functions. */
public final class UserCalls {
  private UserCalls() {}

  public static Term of(UserFunction function, List<Term> arguments, SqlOptions options) {
    String name = Objects.requireNonNullElse(function.name(), "UDF");
    Invocation call = new Invocation(name, arguments, options);
    if (!function.parameters().isEmpty()) {
      call.arity(function.parameters().size());
    }
    boolean nullable = function.nullable();
    for (int i = 0; i < function.parameters().size(); i++) {
      SqlType wanted = function.parameters().get(i);
      // A BigDecimal holds any decimal, so each keeps its column's scale.
      if (SqlDecimal.WIDEST.equals(wanted) && call.type(i) instanceof SqlDecimal) {
        continue;
      }
      // Structs and maps are matched to their classes by the function's own decoder.
      if (wanted != null && (!wanted.isNested() || Coercion.isImplicit(call.type(i), wanted))) {
        call.takesAt(i, wanted.equals(call.type(i)) ? wanted : wanted.asNullable());
      }
      nullable |= function.binder().passesNull(i) && call.argument(i).nullable();
    }
    call.nullable(nullable);
    UserFunction.Body body = function.binder().bind(call.types());
    Object identity = function.binder();
    return call.applies(
        function.result(),
        body instanceof UserFunction.Batched batched
            ? new Operation.Streamed(identity, function.deterministic(), partition -> batched)
            : new Operation.Opaque(
                identity,
                function.deterministic(),
                guarded((UserFunction.PerRow) body, call.text())));
  }

  private static Operation.Kernel guarded(UserFunction.PerRow body, String text) {
    return Kernels.ofNullable(
        arguments -> {
          try {
            return body.call(arguments);
          } catch (Exception e) {
            throw new SqlException(
                SqlException.Kind.USER_FUNCTION,
                "FAILED_EXECUTE_UDF",
                "The function " + text + " failed: " + e,
                e);
          }
        });
  }
}
