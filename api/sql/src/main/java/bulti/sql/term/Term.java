package bulti.sql.term;

import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** An expression whose columns are known, and whose arguments have been cast to fit. */
public sealed interface Term {
  SqlType type();

  boolean nullable();

  /** How Spark spells it in the name of a column that is made from it. */
  String text();

  default List<Term> children() {
    return List.of();
  }

  default Term withChildren(List<Term> children) {
    return this;
  }

  /** A column of some step's output. It keeps its id through the steps that only pass it on. */
  record Attribute(long id, SqlField field, @Nullable String qualifier) implements Term {
    private static final AtomicLong IDS = new AtomicLong();

    public static Attribute fresh(SqlField field) {
      return new Attribute(IDS.incrementAndGet(), field, null);
    }

    /** A new column for a term's values. */
    public static Attribute holding(Term term) {
      return fresh(new SqlField(term.text(), term.type(), term.nullable()));
    }

    public String name() {
      return field.name();
    }

    @Override
    public SqlType type() {
      return field.type();
    }

    @Override
    public boolean nullable() {
      return field.nullable();
    }

    @Override
    public String text() {
      return name();
    }

    public Attribute renewed() {
      return new Attribute(IDS.incrementAndGet(), field, qualifier);
    }

    public Attribute qualified(@Nullable String table) {
      return new Attribute(id, field, table);
    }

    public Attribute with(SqlType type, boolean nullable) {
      return new Attribute(id, new SqlField(name(), type, nullable, field.metadata()), qualifier);
    }
  }

  record Constant(@Nullable Object value, SqlType type, String text) implements Term {
    @Override
    public boolean nullable() {
      return value == null;
    }
  }

  /** The instant at which a query began to run. */
  record Now() implements Term {
    @Override
    public SqlType type() {
      return Primitive.TIMESTAMP;
    }

    @Override
    public boolean nullable() {
      return false;
    }

    @Override
    public String text() {
      return "current_timestamp()";
    }
  }

  /** An operation over other terms. */
  record Apply(
      Operation operation, List<Term> children, SqlType type, boolean nullable, String text)
      implements Term {
    @Override
    public Apply withChildren(List<Term> changed) {
      return new Apply(operation, changed, type, nullable, text);
    }
  }

  /** The same term under another spelling. */
  default Term written(String text) {
    return this instanceof Apply apply
        ? new Apply(apply.operation, apply.children, type(), nullable(), text)
        : wrapped(text);
  }

  /** A term that only passes this one's value on. */
  default Term wrapped(String text) {
    return new Apply(Operation.Scalar.SAME, List.of(this), type(), nullable(), text);
  }

  /** Whether this is a call of the operator or function with this name. */
  default boolean isCallOf(String name) {
    return this instanceof Apply apply
        && apply.operation instanceof Operation.Scalar scalar
        && scalar.identity().equals(name);
  }

  /** Whether this is an operation of the given kind. */
  default boolean is(Class<? extends Operation> kind) {
    return this instanceof Apply apply && kind.isInstance(apply.operation);
  }
}
