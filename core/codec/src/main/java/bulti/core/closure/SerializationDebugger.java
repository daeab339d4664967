package bulti.core.closure;

import bulti.core.reflect.InstanceField;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the shortest chain of fields from a root to an object that cannot be serialized. */
final class SerializationDebugger {
  private static final int MOST_STEPS_SHOWN = 24;
  private static final int MOST_OBJECTS_SEARCHED = 1_000_000;

  /** How {@code object} is held. No value is ever printed: it may be large, or a secret. */
  private record Step(Object object, String how, @Nullable Step holder) {}

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Step> pending = new ArrayDeque<>();
  private final boolean throughTransients;

  private SerializationDebugger(boolean throughTransients) {
    this.throughTransients = throughTransients;
  }

  static String explain(Object root, Object culprit) {
    Step found = new SerializationDebugger(false).search(root, culprit);
    if (found == null) {
      // A writeObject method may write what a transient field holds.
      found = new SerializationDebugger(true).search(root, culprit);
    }
    StringBuilder text = new StringBuilder(culprit.getClass().getName());
    int shown = 0;
    for (Step step = found; step != null && step.holder() != null; step = step.holder()) {
      if (shown++ == MOST_STEPS_SHOWN) {
        text.append("\n  …");
        break;
      }
      text.append(shown == 1 ? " is not serializable. It is\n  " : ", which is\n  ");
      text.append(step.how());
    }
    return text.append(shown == 0 ? " is not serializable. " : ".\n")
        .append(advice(culprit, shown > 0))
        .toString();
  }

  private static String advice(Object culprit, boolean held) {
    if (culprit.getClass().isHidden()) {
      return "Cast the lambda to an interface that extends Serializable.";
    }
    return held
        ? "Make it Serializable, keep it in a transient field, or create it where it is used."
        : "Make it Serializable.";
  }

  private @Nullable Step search(Object root, Object culprit) {
    offer(root, "", null);
    for (Step step = pending.poll(); step != null; step = pending.poll()) {
      if (step.object() == culprit) {
        return step;
      } else if (step.object() instanceof Serializable && seen.size() < MOST_OBJECTS_SEARCHED) {
        try {
          expand(step);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError closed) {
          // The path may lie elsewhere, and the culprit is named with or without it.
        }
      }
    }
    return null;
  }

  private void expand(Step step) throws ReflectiveOperationException {
    Object object = step.object();
    Class<?> type = object.getClass();
    boolean platform = type.getClassLoader() == null;
    if (object instanceof Class || object instanceof Enum || object instanceof String) {
      return;
    } else if (object instanceof Object[] elements) {
      offerElements(Arrays.asList(elements), step);
    } else if (type.isHidden() && !platform) {
      offerCaptures(step);
    } else if (platform && object instanceof Collection<?> elements) {
      offerElements(elements, step);
      offerFields(step, false);
    } else if (platform && object instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        offer(entry.getKey(), "a key of a " + type.getName(), step);
        offer(entry.getValue(), "a value of a " + type.getName(), step);
      }
      offerFields(step, false);
    } else {
      offerFields(step, throughTransients);
    }
  }

  private void offerElements(Collection<?> elements, Step holder) {
    int index = 0;
    String container = holder.object().getClass().getTypeName();
    for (Object element : elements) {
      if (mayLead(element)) {
        offer(element, "element " + index + " of a " + container, holder);
      }
      index++;
    }
  }

  private void offerFields(Step holder, boolean transients) {
    for (InstanceField field : InstanceField.allOf(holder.object().getClass())) {
      if (!field.type().isPrimitive()
          && (transients || !field.isTransient())
          && Serializable.class.isAssignableFrom(field.field().getDeclaringClass())) {
        String how = describe(field) + holder.object().getClass().getName();
        offer(field.reference(holder.object()), how, holder);
      }
    }
  }

  private static String describe(InstanceField field) {
    String name = field.name();
    if (name.startsWith("this$")) {
      return "the enclosing instance (" + name + ") of ";
    }
    return name.startsWith("val$")
        ? "the variable '" + name.substring("val$".length()) + "' captured by "
        : "the field '" + name + "' of ";
  }

  private void offerCaptures(Step holder) throws ReflectiveOperationException {
    Method replace = holder.object().getClass().getDeclaredMethod("writeReplace");
    replace.setAccessible(true);
    SerializedLambda lambda = (SerializedLambda) replace.invoke(holder.object());
    String owner = lambda.getCapturingClass().replace('/', '.');
    // The compiler names a lambda's body lambda$method$hash$number.
    String[] body = lambda.getImplMethodName().split("\\$");
    String place =
        body.length > 1 && body[0].equals("lambda")
            ? "a lambda in " + owner + "." + body[1]
            : "the reference to the method " + lambda.getImplMethodName() + " in " + owner;
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      offer(lambda.getCapturedArg(i), "captured by " + place, holder);
    }
  }

  private void offer(@Nullable Object object, String how, @Nullable Step holder) {
    if (object != null && mayLead(object) && seen.add(object)) {
      pending.add(new Step(object, how, holder));
    }
  }

  private static boolean mayLead(@Nullable Object object) {
    return !(object instanceof String || object instanceof Long || object instanceof Integer);
  }
}
