package bulti.api;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.util.AccumulatorV2;

/**
 * Trades the states of two accumulators. Their own methods could do it, by {@code merge} and {@code
 * reset}, but those take time in proportion to the state, and Spark calls neither in a task, so
 * programs get away with wrong ones.
 */
public final class FieldSwap {
  private static final ClassValue<List<Field>> STATE =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != AccumulatorV2.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          return List.copyOf(fields);
        }
      };

  private FieldSwap() {}

  /** Does nothing unless both are of one class. Other threads may be adding to the first. */
  public static void exchange(AccumulatorV2<?, ?> live, AccumulatorV2<?, ?> parked) {
    if (live.getClass() != parked.getClass()) {
      return;
    }
    synchronized (live) {
      try {
        for (Field field : STATE.get(live.getClass())) {
          Object value = field.get(live);
          field.set(live, field.get(parked));
          field.set(parked, value);
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError("A field of " + live.getClass().getName() + " cannot be set", e);
      }
    }
  }
}
