package bulti.executor.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.closure.ScalaUnary;
import bulti.core.function.Unary;
import bulti.core.plan.Operator.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;

class StepIteratorTest {
  private final Cancellation cancellation = new Cancellation();
  private final List<String> calls = new ArrayList<>();

  @Property(tries = 30, seed = "6")
  void pullingAndThenDrainingCallsEachFunctionOnceInOrder(@ForAll byte pulled) {
    calls.clear();
    Iterator<Object> records = chain();
    List<Object> seen = new ArrayList<>();
    for (int i = 0; i < Math.floorMod(pulled, 10) && records.hasNext() && records.hasNext(); i++) {
      seen.add(records.next());
    }
    records.forEachRemaining(seen::add);

    assertThat(seen)
        .hasToString(
            "[(k1,2), (k1,-2), (k10,20), (k10,-20), (k3,6), (k3,-6), (k30,60), (k30,-60)]");
    assertThat(String.join(" ", calls))
        .isEqualTo("filter1 key1 twice1 key10 twice10 filter2 filter3 key3 twice3 key30 twice30");
    assertThat(records.hasNext()).isFalse();
  }

  @Test
  void anEndlessFlatMapIsPulledLazilyAndStopsWhenCancelled() {
    Iterator<Object> endless =
        step(source(1), Step.FLAT_MAP, n -> Stream.iterate(0, i -> i + 1).iterator());
    assertThat(List.of(endless.next(), endless.next())).containsExactly(0, 1);
    assertThatThrownBy(() -> endless.forEachRemaining(record -> cancellation.cancel("enough")))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void scalaFunctionsGiveTheSamePulledAndDrained() {
    Function1<Integer, Object> withNegative = n -> CollectionConverters.asScala(List.of(n, -n));
    Function1<Integer, Object> square = n -> n * n;
    Iterator<Object> records = step(source(1, 2), Step.FLAT_MAP, new ScalaUnary(withNegative));
    records = step(records, Step.KEY_BY, new ScalaUnary(square));
    records = step(records, Step.FLAT_MAP_VALUES, new ScalaUnary(withNegative));

    List<Object> seen = new ArrayList<>(List.of(records.next()));
    records.forEachRemaining(seen::add);

    assertThat(seen).hasToString("[(1,1), (1,-1), (1,-1), (1,1), (4,2), (4,-2), (4,-2), (4,2)]");
  }

  @Test
  void aUsersCheckedExceptionPassesUnwrapped() {
    Unary<Object, Object> failing =
        n -> {
          throw new IOException("the user's");
        };
    assertThatThrownBy(() -> step(source(1), Step.MAP, failing).forEachRemaining(record -> {}))
        .isExactlyInstanceOf(IOException.class);
  }

  private Iterator<Object> chain() {
    Iterator<Object> records = source(1, 2, 3);
    records = step(records, Step.FILTER, n -> note("filter", n) != 2);
    records = step(records, Step.FLAT_MAP, n -> List.of(n, 10 * (Integer) n).iterator());
    records = step(records, Step.KEY_BY, n -> "k" + note("key", n));
    records = step(records, Step.MAP_VALUES, n -> 2 * note("twice", n));
    records = step(records, Step.FLAT_MAP_VALUES, n -> List.of(n, -(Integer) n).iterator());
    return step(records, Step.MAP, pair -> pair);
  }

  private int note(String function, Object argument) {
    calls.add(function + argument);
    return (Integer) argument;
  }

  private static Iterator<Object> source(Object... records) {
    return List.of(records).iterator();
  }

  private Iterator<Object> step(
      Iterator<Object> parent, Step step, Unary<Object, Object> function) {
    return OperatorChain.over(parent, step, function, cancellation);
  }
}
