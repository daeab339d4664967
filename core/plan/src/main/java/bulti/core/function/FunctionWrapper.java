package bulti.core.function;

/** A function that keeps no state of its own around the one of the program's that it calls. */
public interface FunctionWrapper {
  Object wrapped();
}
