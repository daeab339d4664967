package bulti.core.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** A {@link RepeatedText} in Kryo's format. */
final class KryoTexts extends Serializer<RepeatedText> {
  private final TextTable texts;

  KryoTexts(TextTable texts) {
    this.texts = texts;
  }

  @Override
  public void write(Kryo kryo, Output output, RepeatedText text) {
    int number = texts.numberOf(text);
    output.writeVarInt(number, false);
    if (number == TextTable.UNKNOWN) {
      output.writeString(text.text());
    }
  }

  @Override
  public RepeatedText read(Kryo kryo, Input input, Class<RepeatedText> type) {
    int number = input.readVarInt(false);
    if (number != TextTable.UNKNOWN) {
      return texts.textOf(number);
    }
    RepeatedText text = new RepeatedText(input.readString());
    texts.learn(text);
    return text;
  }
}
