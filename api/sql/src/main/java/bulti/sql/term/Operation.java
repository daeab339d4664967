package bulti.sql.term;

import bulti.sql.expression.Expression;
import bulti.sql.expression.UserFunction;
import bulti.sql.type.SqlStruct;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** What a {@link Term.Apply} does with its children. */
public sealed interface Operation {
  /** Operations with equal identities give equal results for equal arguments. */
  Object identity();

  default boolean isDeterministic() {
    return true;
  }

  /** Makes an evaluator from those of the arguments. */
  @FunctionalInterface
  interface Kernel {
    RowEvaluator over(RowEvaluator[] arguments);
  }

  /** A built-in function of one row. */
  record Scalar(Object identity, Kernel kernel) implements Operation {
    public static final Scalar SAME = new Scalar("same", arguments -> arguments[0]);
  }

  /** A user's function of one row, which only tasks may call. */
  record Opaque(Object identity, boolean isDeterministic, Kernel kernel) implements Operation {}

  /** A function of a whole partition, which becomes a step of its own. */
  record Streamed(Object identity, boolean isDeterministic, Bodies bodies) implements Operation {
    /** Gives the body for one of the step's own partitions, of which a task may compute several. */
    @FunctionalInterface
    public interface Bodies extends Serializable {
      UserFunction.Batched in(int partition);
    }
  }

  /** A fold of the one child's values. */
  record Fold(Object identity, Aggregator aggregator, boolean distinct) implements Operation {}

  /**
   * Makes rows of the one child's value.
   *
   * @param outer whether a row of nulls stands in for no rows
   */
  record Generator(Object identity, SqlStruct columns, Rows rows, boolean outer)
      implements Operation {
    /** The rows of a value that is not null. */
    @FunctionalInterface
    public interface Rows extends Serializable {
      Iterator<@Nullable Object[]> of(Object value);
    }
  }

  /** A question about the rows of a plan, which is answered before the tasks start. */
  record Nested(Expression.Subquery.Use use, Expression.Query plan, Object identity)
      implements Operation {}
}
