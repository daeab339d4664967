package bulti.operators;

/** An action has no answer for this dataset, as {@code first} has none for an empty one. */
public final class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NoAnswerException(String message) {
    super(message);
  }
}
