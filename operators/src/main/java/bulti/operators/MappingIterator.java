package bulti.operators;

import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The records of an iterator, each replaced by what a function with state makes of it. */
final class MappingIterator implements Iterator<@Nullable Object> {
  private final Iterator<?> source;
  private final UnaryOperator<@Nullable Object> function;

  MappingIterator(Iterator<?> source, UnaryOperator<@Nullable Object> function) {
    this.source = source;
    this.function = function;
  }

  @Override
  public boolean hasNext() {
    return source.hasNext();
  }

  @Override
  public @Nullable Object next() {
    return function.apply(source.next());
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    source.forEachRemaining(record -> action.accept(function.apply(record)));
  }
}
