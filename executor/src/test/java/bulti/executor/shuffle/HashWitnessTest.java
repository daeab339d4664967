package bulti.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.key.Keys;
import bulti.executor.records.Workbench;
import bulti.executor.table.UnstableHashException;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class HashWitnessTest {
  /** Stands for the addresses of constants, which differ between JVMs. */
  private static int addresses;

  private record Shift(int id, DayOfWeek day) implements Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Shift that && id == that.id && day == that.day;
    }

    @Override
    public int hashCode() {
      return Objects.hash(id, day == DayOfWeek.SUNDAY ? addresses : 0);
    }
  }

  private final Codec codec = Workbench.CODECS.newCodec();
  private int questions;

  @Test
  void oneKeyAmongManyWhoseHashDiffersBetweenJvmsIsFound() {
    List<Function<Shift, Object>> holders =
        List.of(shift -> shift, shift -> new Tuple2<>("a", shift), shift -> List.of(1, shift));
    for (Function<Shift, Object> holder : holders) {
      HashWitness.Sampler sampler = new HashWitness(this::hashInAnotherJvm).new Sampler(codec);
      questions = 0;
      for (int id = 0; id < 3000; id++) {
        sampler.see(holder.apply(new Shift(id, id % 2 == 0 ? null : DayOfWeek.MONDAY)));
      }

      assertThat(questions).isLessThan(20);
      assertThatThrownBy(() -> sampler.see(holder.apply(new Shift(0, DayOfWeek.SUNDAY))))
          .isInstanceOf(UnstableHashException.class);
    }
  }

  private int hashInAnotherJvm(byte[] key) {
    questions++;
    addresses++;
    int hash = Keys.hash(codec.read(new ByteInput(key)));
    addresses--;
    return hash;
  }
}
