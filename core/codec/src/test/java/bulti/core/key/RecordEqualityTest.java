package bulti.core.key;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecordEqualityTest {
  /** Its helpers have the descriptors of the calls that a compiler generates. */
  record Name(String text) {
    @Override
    public final boolean equals(Object other) {
      return same(this, other);
    }

    @Override
    public final int hashCode() {
      return hash(this);
    }

    private static boolean same(Name name, Object other) {
      return other instanceof Name that && name.text.equalsIgnoreCase(that.text);
    }

    private static int hash(Name name) {
      return name.text.length();
    }
  }

  @Test
  void aRecordsOwnMethodsAreToldFromGeneratedOnes() {
    record Plain(String text) {}

    assertThat(Keys.isComparedByComponents(Name.class)).isFalse();
    assertThat(Keys.isComparedByComponents(Plain.class)).isTrue();
  }
}
