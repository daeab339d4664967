package bulti.appmaster.fleet;

/** Where the ApplicationMaster of a client-mode application reports to the driver. */
public interface Reception {
  /** The first call of each attempt. */
  void arrived(int attempt);
}
