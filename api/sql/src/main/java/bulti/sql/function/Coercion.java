package bulti.sql.function;

import static bulti.sql.type.Primitive.DATE;
import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.NULL;
import static bulti.sql.type.Primitive.STRING;
import static bulti.sql.type.Primitive.TIMESTAMP;

import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The casts that ANSI mode makes unasked, and the terms of all casts. */
public final class Coercion {
  private Coercion() {}

  /** The functions that are named after a type, and cast to it. */
  static @Nullable Term define(Invocation call) {
    for (Primitive type : Primitive.values()) {
      if (type != NULL
          && type != Primitive.TIMESTAMP_NTZ
          && type.simpleString().equals(call.name())) {
        Term value = call.arity(1).argument(0);
        return explicit(value, type, false, call.options()).written(value.text());
      }
    }
    return null;
  }

  /** The type in which values of both meet, or null if there is none. */
  public static @Nullable SqlType common(SqlType one, SqlType other, SqlOptions options) {
    if (one.equals(other) || other == NULL) {
      return one;
    } else if (one == NULL) {
      return other;
    } else if (one.isNested() || other.isNested()) {
      return commonNested(one, other, options);
    } else if (one == STRING || other == STRING) {
      SqlType typed = one == STRING ? other : one;
      return typed.isIntegral() ? LONG : typed.isNumeric() ? DOUBLE : typed;
    } else if (one.isDateTime() && other.isDateTime()) {
      return one == DATE ? other : other == DATE ? one : TIMESTAMP;
    } else if (!one.isNumeric() || !other.isNumeric()) {
      return null;
    } else if (one.isFloating() || other.isFloating()) {
      return DOUBLE;
    } else if (one instanceof Primitive left && other instanceof Primitive right) {
      return left.compareTo(right) > 0 ? left : right;
    }
    SqlDecimal left = SqlDecimal.holding(one);
    SqlDecimal right = SqlDecimal.holding(other);
    int whole = Math.max(left.wholeDigits(), right.wholeDigits());
    int scale = Math.min(Math.max(left.scale(), right.scale()), SqlDecimal.MOST_DIGITS - whole);
    return new SqlDecimal(whole + scale, scale);
  }

  public static @Nullable SqlType common(List<SqlType> types, SqlOptions options) {
    SqlType common = NULL;
    for (SqlType type : types) {
      common = common(common, type, options);
      if (common == null) {
        return null;
      }
    }
    return common;
  }

  /** Whether a function that takes the one type takes the other too. */
  static boolean isImplicit(SqlType from, SqlType to) {
    if (from.equals(to) || from == NULL) {
      return true;
    } else if (from instanceof SqlArray one && to instanceof SqlArray other) {
      return isImplicit(one.element(), other.element());
    } else if (from.isNested() || to.isNested()) {
      return false;
    }
    return from == STRING
        || to == STRING
        || (from.isNumeric() && to.isNumeric())
        || (from.isDateTime() && to.isDateTime());
  }

  /** A cast that does not show in a column's name. */
  public static Term to(SqlType type, Term term, SqlOptions options) {
    return term.type().equals(type) ? term : cast(term, type, options, term.text());
  }

  /** A cast that the user wrote. */
  public static Term explicit(Term term, SqlType type, boolean orNull, SqlOptions options) {
    String text =
        type.isNested()
            ? term.text()
            : (orNull ? "TRY_CAST(" : "CAST(") + term.text() + " AS " + type.sql() + ")";
    if (!Casts.isAllowed(term.type(), type)) {
      throw Casts.refusal(term.type(), type);
    } else if (!orNull) {
      return term.type().equals(type) ? term.wrapped(text) : cast(term, type, options, text);
    }
    Casts.Attempt attempt = Casts.orNull(term.type(), type, options.zone());
    boolean nullable = term.nullable() || !Casts.isUpCast(term.type(), type);
    Operation operation = new Operation.Scalar("try_cast", Kernels.of(attempt::apply));
    return new Term.Apply(operation, List.of(term), type, nullable, text);
  }

  private static Term cast(Term term, SqlType type, SqlOptions options, String text) {
    Casts.Attempt conversion = Casts.inQuery(term.type(), type, options.zone());
    boolean nullable = term.nullable() || Casts.isMarkedNullable(term.type(), type);
    Operation operation = new Operation.Scalar("cast", Kernels.of(conversion::apply));
    return new Term.Apply(operation, List.of(term), type, nullable, text);
  }

  private static @Nullable SqlType commonNested(SqlType one, SqlType other, SqlOptions options) {
    if (one instanceof SqlArray left && other instanceof SqlArray right) {
      SqlType element = common(left.element(), right.element(), options);
      boolean nulls = left.containsNull() || right.containsNull();
      return element == null
          ? null
          : new SqlArray(element, nulls || marked(left.element(), right.element(), element));
    } else if (one instanceof SqlMap left && other instanceof SqlMap right) {
      SqlType key = common(left.key(), right.key(), options);
      SqlType value = common(left.value(), right.value(), options);
      boolean nulls = left.valueContainsNull() || right.valueContainsNull();
      return key == null || value == null || marked(left.key(), right.key(), key)
          ? null
          : new SqlMap(key, value, nulls || marked(left.value(), right.value(), value));
    } else if (one instanceof SqlStruct left
        && other instanceof SqlStruct right
        && left.size() == right.size()) {
      List<SqlField> fields = new ArrayList<>();
      for (int i = 0; i < left.size(); i++) {
        SqlField first = left.field(i);
        SqlField second = right.field(i);
        SqlType type = common(first.type(), second.type(), options);
        if (type == null || !options.isSameName(first.name(), second.name())) {
          return null;
        }
        boolean nulls = first.nullable() || second.nullable();
        fields.add(
            new SqlField(first.name(), type, nulls || marked(first.type(), second.type(), type)));
      }
      return new SqlStruct(fields);
    }
    return null;
  }

  private static boolean marked(SqlType one, SqlType other, SqlType common) {
    return Casts.isMarkedNullable(one, common) || Casts.isMarkedNullable(other, common);
  }
}
