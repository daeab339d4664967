package bulti.io.read;

import java.io.IOException;

/** A file breaks a rule of its format. The message names it, and no setting skips the file. */
public final class BadInputException extends IOException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }
}
