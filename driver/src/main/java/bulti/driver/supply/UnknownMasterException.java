package bulti.driver.supply;

/** No supply of executors answers to {@code spark.master}. */
public final class UnknownMasterException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public UnknownMasterException(String master) {
    super(
        "Could not parse Master URL: '%s'. Bulti runs on yarn, local, local[N], local[*] and local[N,F]."
            .formatted(master));
  }
}
