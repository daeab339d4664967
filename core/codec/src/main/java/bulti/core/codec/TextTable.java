package bulti.core.codec;

/** Gives each {@link RepeatedText} a number, which writer and reader both know. */
interface TextTable {
  int UNKNOWN = -1;

  /** The text's number, or {@link #UNKNOWN} if it has to be spelled out this once. */
  int numberOf(RepeatedText text);

  RepeatedText textOf(int number);

  /** Takes in a text that was spelled out. */
  default void learn(RepeatedText text) {}
}
