package bulti.core.codec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The texts of a stream that is read from its start, numbered as they come. */
final class StreamTexts implements TextTable {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<RepeatedText> texts = new ArrayList<>();

  @Override
  public int numberOf(RepeatedText text) {
    return Objects.requireNonNullElse(numbers.putIfAbsent(text.text(), numbers.size()), UNKNOWN);
  }

  @Override
  public RepeatedText textOf(int number) {
    return texts.get(number);
  }

  @Override
  public void learn(RepeatedText text) {
    texts.add(text);
  }
}
