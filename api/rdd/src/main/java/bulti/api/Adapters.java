package bulti.api;

import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.operators.PullIterator;
import java.util.Iterator;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.VoidFunction;
import scala.Tuple2;

/** Fits the function types that return no object to the engine's. */
public final class Adapters {
  private Adapters() {}

  public static <T> Unary<T, Double> boxing(DoubleFunction<T> function) {
    return function::call;
  }

  public static <T> Unary<Iterator<T>, Boolean> onPartition(VoidFunction<Iterator<T>> function) {
    return records -> {
      function.call(new PullIterator<>(records));
      return true;
    };
  }

  public static <T> Unary<Iterator<T>, Boolean> onEachRecord(VoidFunction<T> function) {
    return records -> {
      records.forEachRemaining(
          record -> {
            try {
              function.call(record);
            } catch (Exception e) {
              throw Rethrow.unchecked(e);
            }
          });
      return true;
    };
  }

  /** For a partition whose one record is an input split with that split's records. */
  public static <S, T, R> Unary<Iterator<Tuple2<S, Iterator<T>>>, Iterator<R>> withSplit(
      Function2<S, Iterator<T>, Iterator<R>> function) {
    return partition -> {
      Tuple2<S, Iterator<T>> split = partition.next();
      return function.call(split._1(), new PullIterator<>(split._2()));
    };
  }
}
