package bulti.api.sql;

import bulti.api.sql.ValueMapping.Translation;
import bulti.sql.error.SqlException;
import bulti.sql.expression.UserFunction;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fits a function of the program's objects to the engine's values. */
public final class UserFunctions {
  private UserFunctions() {}

  /** A function that declares only its result, and takes its arguments as a row holds them. */
  public static UserFunction untyped(int arity, SqlType result, UserFunction.PerRow body) {
    return typed(
        Collections.nCopies(arity, AnyMapping.INSTANCE),
        RowMappings.inRows(false).of(result),
        body);
  }

  /** A null for a primitive parameter makes the result null, without a call. */
  public static UserFunction typed(
      List<ValueMapping> parameters, ValueMapping result, UserFunction.PerRow body) {
    List<@Nullable SqlType> casts = new ArrayList<>();
    for (ValueMapping parameter : parameters) {
      casts.add(
          parameter == AnyMapping.INSTANCE || parameter.type().isNested()
              ? null
              : parameter.type());
    }
    UserFunction.Binder binder =
        new UserFunction.Binder() {
          @Override
          public UserFunction.Body bind(List<SqlType> types) {
            return UserFunctions.bind(parameters, types, result, body);
          }

          @Override
          public boolean passesNull(int argument) {
            return !parameters.get(argument).nullable();
          }
        };
    return new UserFunction(null, casts, result.type(), result.nullable(), true, binder);
  }

  private static UserFunction.PerRow bind(
      List<ValueMapping> parameters,
      List<SqlType> types,
      ValueMapping result,
      UserFunction.PerRow body) {
    if (types.size() != parameters.size()) {
      throw SqlException.analysis(
          "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
          "The function takes " + parameters.size() + " argument(s), not " + types.size() + ".");
    }
    SqlOptions options = Sessions.options();
    Translation[] readers = new Translation[types.size()];
    boolean[] primitive = new boolean[readers.length];
    for (int i = 0; i < readers.length; i++) {
      readers[i] = parameters.get(i).reader(types.get(i), "argument " + (i + 1), options);
      primitive[i] = !parameters.get(i).nullable();
    }
    Translation writer = result.writer("the function's result");
    return values -> {
      @Nullable Object[] arguments = new Object[readers.length];
      for (int i = 0; i < arguments.length; i++) {
        if (primitive[i] && values[i] == null) {
          return null;
        }
        arguments[i] = readers[i].call(values[i]);
      }
      return writer.call(body.call(arguments));
    };
  }
}
