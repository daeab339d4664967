package bulti.python;

import bulti.core.plan.CallSite;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Wiring;
import bulti.driver.scheduler.ActionScope;
import bulti.operators.ApiCall;
import bulti.python.worker.PythonFunction;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call from Python. Its arguments are read in their order, each once. */
public final class Request {
  private final Bridge bridge;
  private final String operation;
  private final CallSite site;
  private final Map<String, String> properties;
  private final List<?> arguments;
  private int position;

  Request(
      Bridge bridge,
      String operation,
      CallSite site,
      Map<String, String> properties,
      List<?> arguments) {
    this.bridge = bridge;
    this.operation = operation;
    this.site = site;
    this.properties = properties;
    this.arguments = arguments;
  }

  /** The name, less its table's. */
  public String operation() {
    return operation;
  }

  /** The script's line that made the call. */
  public CallSite site() {
    return site;
  }

  /** The local properties of the script's thread. */
  public Map<String, String> properties() {
    return properties;
  }

  public PythonContext context() {
    return bridge.context();
  }

  /** The call, at the script's line and with its thread's properties. */
  public ApiCall call() {
    return context().call(site, properties, ActionScope.ofAction());
  }

  /** The next argument as the pickle library reads it: a tuple is an array, a list a list. */
  public @Nullable Object next() {
    return arguments.get(position++);
  }

  public String text() {
    return (String) required();
  }

  public @Nullable String optionalText() {
    return (String) next();
  }

  public int integer() {
    return Math.toIntExact(((Number) required()).longValue());
  }

  public boolean flag() {
    return (Boolean) required();
  }

  public byte[] bytes() {
    return (byte[]) required();
  }

  /** A list or a tuple. */
  public List<?> list() {
    return listOf(required());
  }

  /** A dict of strings. */
  public Map<String, String> texts() {
    return textsOf(required());
  }

  /** What the next argument, a handle, stands for. */
  public <T> T kept(Class<T> type) {
    return kept(required(), type);
  }

  public <T> T kept(@Nullable Object handle, Class<T> type) {
    return type.cast(bridge.kept(((Number) Objects.requireNonNull(handle)).longValue()));
  }

  public PlanNode dataset() {
    return kept(PlanNode.class);
  }

  public List<PlanNode> datasets() {
    List<PlanNode> datasets = new ArrayList<>();
    for (Object handle : list()) {
      datasets.add(kept(handle, PlanNode.class));
    }
    return datasets;
  }

  /** The next argument, a sealed program, as a function and what must last as long as it does. */
  public Sealed program() {
    List<?> parts = list();
    List<Object> broadcasts = new ArrayList<>();
    for (Object handle : listOf(parts.get(1))) {
      broadcasts.add(kept(handle, Object.class));
    }
    return new Sealed(
        PythonFunction.of(context().interpreter(), (byte[]) parts.get(0)), broadcasts);
  }

  /** Holds the object until Python lets go of the handle that this returns. */
  public long keep(Object object) {
    return bridge.keep(object);
  }

  /** For the end of a table's switch. */
  public IllegalArgumentException unknown() {
    return new IllegalArgumentException(
        "There is no request "
            + operation
            + ". Is this the pyspark package of another release of Bulti?");
  }

  Bridge bridge() {
    return bridge;
  }

  private Object required() {
    return Objects.requireNonNull(next(), "An argument is None.");
  }

  static List<?> listOf(@Nullable Object sequence) {
    return sequence instanceof Object[] tuple
        ? Arrays.asList(tuple)
        : (List<?>) Objects.requireNonNull(sequence);
  }

  static Map<String, String> textsOf(@Nullable Object dict) {
    Map<String, String> texts = new HashMap<>();
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) Objects.requireNonNull(dict)).entrySet()) {
      texts.put((String) entry.getKey(), (String) entry.getValue());
    }
    return texts;
  }

  /**
   * A Python function.
   *
   * @param broadcasts those that it reads, which last only while they can be reached
   */
  public record Sealed(PartitionFunction function, List<Object> broadcasts) {
    /** The dataset that the function makes of these, partition for partition. */
    public PlanNode over(ApiCall call, List<PlanNode> parents) {
      Wiring holding =
          all -> {
            try {
              return Wiring.ALIGNED.resolve(all);
            } finally {
              Reference.reachabilityFence(broadcasts);
            }
          };
      return call.wired(parents, holding, function, null);
    }
  }
}
