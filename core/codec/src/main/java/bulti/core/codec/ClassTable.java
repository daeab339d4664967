package bulti.core.codec;

/**
 * Numbers the classes of an application's records. The driver keeps the one table, so a record's
 * bytes mean the same in every process. A call may cross the network: callers remember answers.
 */
public interface ClassTable {
  /** The number, from 0, of the class that a codec calls by this name; given on first use. */
  int idOf(String className);

  /**
   * The name of a numbered class.
   *
   * @throws DamagedDataException if no class has the number
   */
  String nameOf(int id);
}
