package bulti.sql.execution;

import bulti.core.function.Cursor;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import bulti.driver.Engine;
import bulti.operators.ApiCall;
import bulti.operators.Parallelized;
import bulti.sql.optimizer.SizeEstimates;
import bulti.sql.plan.ScanRequest;
import bulti.sql.plan.TableSource;
import bulti.sql.term.Term;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source that makes all its columns at once, of which a scan then picks some. */
public record WholeRows(
    SqlStruct schema, String description, long sizeInBytes, Function<ApiCall, PlanNode> maker)
    implements TableSource {

  /** Rows that the driver holds. */
  public static WholeRows local(SqlStruct schema, List<@Nullable Object[]> given, Engine engine) {
    List<@Nullable Object[]> rows = List.copyOf(given);
    return new WholeRows(
        schema,
        "local rows",
        (long) SizeEstimates.ofRows(rows.size(), schema.size()),
        call ->
            rows.isEmpty()
                ? Parallelized.empty(call)
                : Parallelized.of(call, rows, Math.min(rows.size(), engine.defaultParallelism())));
  }

  /** The numbers from a start up to an end, in a column called id. */
  public static WholeRows range(long start, long end, long step, int partitions) {
    if (step == 0 || partitions <= 0) {
      throw new IllegalArgumentException(
          "A range needs a step other than 0, and at least one partition.");
    }
    BigInteger stride = BigInteger.valueOf(step);
    BigInteger span = BigInteger.valueOf(end).subtract(BigInteger.valueOf(start));
    BigInteger count =
        span.add(stride)
            .subtract(BigInteger.valueOf(stride.signum()))
            .divide(stride)
            .max(BigInteger.ZERO);
    IntFunction<Long> boundary =
        partition ->
            count
                .multiply(BigInteger.valueOf(partition))
                .divide(BigInteger.valueOf(partitions))
                .longValue();
    List<Stretch> stretches =
        IntStream.range(0, count.signum() == 0 ? 0 : partitions)
            .mapToObj(
                i ->
                    new Stretch(
                        start + step * boundary.apply(i),
                        step,
                        boundary.apply(i + 1) - boundary.apply(i)))
            .toList();
    return new WholeRows(
        SqlStruct.of(new SqlField("id", Primitive.LONG, false)),
        "range from " + start + " to " + end,
        (long) (count.doubleValue() * Long.BYTES),
        call -> call.read(new Numbers(stretches)));
  }

  @Override
  public PlanNode scan(ApiCall call, ScanRequest request) {
    List<Term.Attribute> all = schema.fields().stream().map(Term.Attribute::fresh).toList();
    List<Term.Attribute> chosen = request.columns().stream().map(all::get).toList();
    return new Rows(maker.apply(call), all).project(call, chosen, chosen).node();
  }

  private record Stretch(long first, long step, long count) implements Split {}

  private record Numbers(List<Stretch> splits) implements Source {
    @Override
    public Iterator<@Nullable Object> read(Split split, TaskScope scope) {
      Stretch stretch = (Stretch) split;
      return new Cursor() {
        private long given;

        @Override
        protected Object advance() {
          return given == stretch.count
              ? END
              : new Object[] {stretch.first + stretch.step * given++};
        }
      };
    }
  }
}
