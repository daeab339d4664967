package bulti.api;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.CallSite;
import bulti.core.plan.PartitionFunction;
import bulti.operators.Joins;
import bulti.operators.PullIterator;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.None$;
import scala.Some;
import scala.collection.IterableOnce;
import scala.jdk.javaapi.CollectionConverters;

/** Fits Scala's functions, iterators and orderings to the engine's. */
public final class ScalaFunctions {
  /** A check makes no dataset, and so is spared the search for its call site. */
  private static final CallSite NOWHERE = new CallSite("", "");

  private ScalaFunctions() {}

  /** Refuses a function that cannot be sent to tasks, now rather than when a job needs it. */
  public static <F> F checked(RunningContext context, F function) {
    try {
      return context.call(NOWHERE).checked(function);
    } catch (Exception e) {
      if (e instanceof SparkException && NonLocalReturns.occursIn(function)) {
        throw RunningContext.refuse(
            "The function passed to "
                + context.site()
                + " has a return in it. That would return from the method around the function,"
                + " which runs on the driver. Let the function end in its result, or filter the"
                + " RDD and take(1).");
      }
      throw e;
    }
  }

  /** For {@code mapPartitions}. */
  public static <T, R> Unary<Iterator<T>, Iterator<R>> onIterator(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<R>> function) {
    return records -> toJava(function.apply(CollectionConverters.asScala(records)));
  }

  /** For {@code mapPartitionsWithIndex}. */
  public static <T, R> Binary<Integer, Iterator<T>, Iterator<R>> onIndexedIterator(
      Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<R>> function) {
    return (index, records) -> toJava(function.apply(index, CollectionConverters.asScala(records)));
  }

  /** For {@code zipPartitions}. */
  public static <R> Unary<List<Iterator<Object>>, Iterator<R>> onIterators(
      Function1<
              scala.collection.immutable.Seq<scala.collection.Iterator<Object>>,
              scala.collection.Iterator<R>>
          function) {
    return sides -> {
      List<scala.collection.Iterator<Object>> converted =
          sides.stream().map(CollectionConverters::asScala).toList();
      return toJava(function.apply(ScalaValues.sequence(converted)));
    };
  }

  /** For {@code foreach}. */
  public static <T> Unary<Iterator<T>, Boolean> onEachRecord(Function1<T, ?> function) {
    return Adapters.onEachRecord(function::apply);
  }

  /** For {@code foreachPartition}. */
  public static <T> Unary<Iterator<T>, Boolean> onPartition(
      Function1<scala.collection.Iterator<T>, ?> function) {
    return Adapters.onPartition(records -> function.apply(CollectionConverters.asScala(records)));
  }

  /** For {@code runJob}: the function's result is the partition's one record. */
  public static <T> PartitionFunction task(
      Function2<TaskContext, scala.collection.Iterator<T>, ?> function) {
    return (partition, inputs, scope) -> {
      Iterator<T> records = new PullIterator<>(ApiResults.<Iterator<T>>typed(inputs.open(0)));
      Object result = function.apply(TaskContext.get(), CollectionConverters.asScala(records));
      return Collections.singleton(result).iterator();
    };
  }

  /** Says with an {@code Option} that a side of an outer join may be missing. */
  public static Joins.Optionals options() {
    return ScalaOptions.INSTANCE;
  }

  /** An iterator that came from the engine goes back as it was, and so keeps its fused loop. */
  public static <R> Iterator<R> toJava(@Nullable IterableOnce<R> records) {
    if (records == null) {
      throw new NullPointerException(
          "The function returned null in place of records. Return Iterator.empty or None for none.");
    }
    return CollectionConverters.asJava(records.iterator());
  }

  private enum ScalaOptions implements Joins.Optionals {
    INSTANCE;

    @Override
    public Object present(@Nullable Object value) {
      return new Some<>(value);
    }

    @Override
    public Object absent() {
      return None$.MODULE$;
    }
  }
}
