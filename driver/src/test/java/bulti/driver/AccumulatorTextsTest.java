package bulti.driver;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.task.AccumulatorUpdate;
import bulti.driver.event.AccumulatorValue;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccumulatorTextsTest {
  private final Notes notes = new Notes();
  private final Map<Long, Accumulator> living = new HashMap<>(Map.of(0L, notes));
  private final AccumulatorTexts texts = new AccumulatorTexts(living::get);

  private void jobLeaves(String text) {
    notes.text = text;
    texts.changed(0);
    texts.noteChanges();
  }

  @Test
  void aCollectedAccumulatorShowsWhatItsLastJobLeft() {
    texts.add(0, "notes");
    jobLeaves("first");
    jobLeaves("second");
    living.clear();

    assertThat(texts.latest()).containsExactly(new AccumulatorValue(0, "notes", "second"));
  }

  @Test
  void aLargeValueIsNotReadAgainUntilTheEnd() {
    texts.add(0, "notes");
    jobLeaves("a".repeat(2000));
    jobLeaves("a".repeat(3000));
    jobLeaves("last");

    assertThat(notes.readings).isEqualTo(1);
    assertThat(texts.latest()).containsExactly(new AccumulatorValue(0, "notes", "last"));
  }

  private static final class Notes implements Accumulator {
    String text = "";
    int readings;

    @Override
    public String name() {
      return "notes";
    }

    @Override
    public void merge(AccumulatorUpdate update) {}

    @Override
    public AccumulatorUpdate combine(AccumulatorUpdate first, AccumulatorUpdate second) {
      return first;
    }

    @Override
    public Object value() {
      readings++;
      return text;
    }

    @Override
    public Object valueOf(AccumulatorUpdate update) {
      return text;
    }
  }
}
