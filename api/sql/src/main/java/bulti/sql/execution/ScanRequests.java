package bulti.sql.execution;

import bulti.sql.error.SqlException;
import bulti.sql.plan.ColumnFilter;
import bulti.sql.plan.ColumnFilter.Sign;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.ScanRequest;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells a source which columns, partitions and ranges of values a scan needs. */
final class ScanRequests {
  private static final Map<String, Sign> SIGNS =
      Map.of(
          "=",
          Sign.EQUAL,
          "<",
          Sign.LESS,
          "<=",
          Sign.LESS_OR_EQUAL,
          ">",
          Sign.GREATER,
          ">=",
          Sign.GREATER_OR_EQUAL);
  private static final int MOST_ALTERNATIVES = 32;

  private final List<Long> ids;

  private ScanRequests(Scan scan) {
    ids = scan.all().stream().map(Attribute::id).toList();
  }

  static ScanRequest of(Scan scan, Bindings bindings) {
    ScanRequests requests = new ScanRequests(scan);
    Set<Long> partitioned =
        scan.source().partitionColumns().stream()
            .map(requests.ids::get)
            .collect(Collectors.toSet());
    List<ColumnFilter> filters = new ArrayList<>();
    List<Term> ofPartitions = new ArrayList<>();
    for (Term given : scan.filters()) {
      Term condition = bindings.settled(given);
      if (Terms.has(condition, Operation.Opaque.class)
          || Terms.has(condition, Operation.Streamed.class)) {
        continue;
      }
      if (partitioned.containsAll(Terms.references(condition))) {
        ofPartitions.add(condition);
      } else {
        Optional.ofNullable(requests.filter(condition)).ifPresent(filters::add);
      }
    }
    RowEvaluator[] tests = new Evaluators(scan.all()).of(ofPartitions);
    return new ScanRequest(
        scan.output().stream().map(column -> requests.ids.indexOf(column.id())).toList(),
        filters,
        row -> Arrays.stream(tests).allMatch(test -> mayHold(test, row)));
  }

  /** A condition that fails here is left to the rows, where an earlier one may guard it. */
  private static boolean mayHold(RowEvaluator test, @Nullable Object[] row) {
    try {
      return test.holds(row);
    } catch (SqlException e) {
      return true;
    }
  }

  private @Nullable ColumnFilter filter(Term given) {
    Term condition = Terms.bare(given);
    List<Term> parts = condition.children();
    if (parts.size() > MOST_ALTERNATIVES || !(condition instanceof Term.Apply apply)) {
      return null;
    }
    String name = String.valueOf(apply.operation().identity());
    return switch (name) {
      case "and" -> combined(parts.stream().map(this::filter).toList(), ColumnFilter.And::new);
      case "or" -> combined(parts.stream().map(this::filter).toList(), ColumnFilter.Or::new);
      case "in" ->
          combined(
              parts.stream().skip(1).map(each -> compared(parts.get(0), Sign.EQUAL, each)).toList(),
              ColumnFilter.Or::new);
      case "isnull" ->
          position(parts.get(0)) < 0 ? null : new ColumnFilter.IsNull(position(parts.get(0)));
      case "isnotnull" ->
          position(parts.get(0)) < 0 ? null : new ColumnFilter.IsNotNull(position(parts.get(0)));
      case "not" ->
          parts.get(0).isCallOf("=") ? eitherWay(parts.get(0).children(), Sign.NOT_EQUAL) : null;
      default -> SIGNS.containsKey(name) ? eitherWay(parts, SIGNS.get(name)) : null;
    };
  }

  private static @Nullable ColumnFilter combined(
      List<@Nullable ColumnFilter> filters, BinaryOperator<ColumnFilter> connective) {
    return filters.stream().anyMatch(Objects::isNull)
        ? null
        : filters.stream().reduce(connective).orElse(null);
  }

  private @Nullable ColumnFilter eitherWay(List<Term> sides, Sign sign) {
    Sign mirrored =
        switch (sign) {
          case LESS -> Sign.GREATER;
          case LESS_OR_EQUAL -> Sign.GREATER_OR_EQUAL;
          case GREATER -> Sign.LESS;
          case GREATER_OR_EQUAL -> Sign.LESS_OR_EQUAL;
          case EQUAL, NOT_EQUAL -> sign;
        };
    ColumnFilter straight = compared(sides.get(0), sign, sides.get(1));
    return straight != null ? straight : compared(sides.get(1), mirrored, sides.get(0));
  }

  private @Nullable ColumnFilter compared(Term column, Sign sign, Term value) {
    return position(column) >= 0
            && Terms.isFoldable(value)
            && new Evaluators(List.of()).of(value) instanceof Evaluators.Fixed fixed
            && fixed.value() != null
        ? new ColumnFilter.Compare(position(column), sign, fixed.value())
        : null;
  }

  private int position(Term term) {
    return Terms.bare(term) instanceof Attribute column && !column.type().isNested()
        ? ids.indexOf(column.id())
        : -1;
  }
}
