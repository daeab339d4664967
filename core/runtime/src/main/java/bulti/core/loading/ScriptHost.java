package bulti.core.loading;

/** Runs Python scripts. The module that can lists this as a service. */
public interface ScriptHost {
  /** Its main method takes a script's path and arguments, or none for a shell. */
  Class<?> mainClass();
}
