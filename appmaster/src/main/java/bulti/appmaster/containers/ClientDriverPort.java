package bulti.appmaster.containers;

/** Where the ApplicationMaster of a client-mode application reports to the driver. */
public interface ClientDriverPort {
  /** The first call of each attempt. */
  void arrived(int attempt);
}
