package bulti.sql.term;

import bulti.sql.error.SqlException;
import bulti.sql.term.Term.Apply;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Term.Constant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns terms into evaluators over rows of given columns. */
public final class Evaluators {
  private static final Object[] NO_ROW = {};

  private final Map<Long, Integer> positions = new HashMap<>();

  public Evaluators(List<Attribute> columns) {
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(columns.get(i).id(), i);
    }
  }

  /** The value of a term that is {@link Terms#isFoldable foldable}. */
  public static @Nullable Object valueOf(Term term) {
    return new Evaluators(List.of()).of(term).evaluate(NO_ROW);
  }

  public static @Nullable Object[] evaluateAll(RowEvaluator[] evaluators, @Nullable Object[] row) {
    @Nullable Object[] values = new Object[evaluators.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators[i].evaluate(row);
    }
    return values;
  }

  public RowEvaluator[] of(List<? extends Term> terms) {
    RowEvaluator[] evaluators = new RowEvaluator[terms.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = of(terms.get(i));
    }
    return evaluators;
  }

  public RowEvaluator of(Term term) {
    if (term instanceof Attribute column) {
      return new Position(Objects.requireNonNull(positions.get(column.id()), column.name()));
    } else if (term instanceof Constant constant) {
      return new Fixed(constant.value());
    }
    Operation operation = ((Apply) term).operation();
    RowEvaluator[] arguments = of(term.children());
    if (operation instanceof Operation.Opaque opaque) {
      return opaque.kernel().over(arguments);
    }
    RowEvaluator evaluator = ((Operation.Scalar) operation).kernel().over(arguments);
    if (Arrays.stream(arguments).allMatch(Fixed.class::isInstance)) {
      try {
        return new Fixed(evaluator.evaluate(NO_ROW));
      } catch (SqlException e) {
        // It may lie in a branch that no row takes, so only a row may raise it.
        return evaluator;
      }
    }
    return evaluator;
  }

  /** An evaluator of a constant. */
  public record Fixed(@Nullable Object value) implements RowEvaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row) {
      return value;
    }
  }

  private record Position(int index) implements RowEvaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row) {
      return row[index];
    }
  }
}
