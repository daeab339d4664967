package bulti.core.transport;

/**
 * Where the calls to a served port run. Two kinds of method always run on threads of their own,
 * once the calls before them have been made. One whose result is no future may block. One that
 * gives bytes, in an array or a list of them, runs a few at a time until the replies have left,
 * which bounds a server's memory; it must not wait for another process.
 */
public enum Dispatch {
  /** In order, on the network's thread. For ports whose calls never wait. */
  DIRECT,

  /** In order, off the network's thread. */
  IN_ORDER
}
