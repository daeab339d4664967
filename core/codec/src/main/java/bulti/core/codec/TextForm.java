package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;

/** A {@link RepeatedText}, as its number in the class table. */
final class TextForm extends Form {
  private final NumberedClasses classes;

  TextForm(NumberedClasses classes) {
    super(RepeatedText.class, Identity.NONE, true);
    this.classes = classes;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    out.writeCount(classes.numberOf((RepeatedText) value));
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    return classes.textOf(in.readCount());
  }
}
