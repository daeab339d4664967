package bulti.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.jvm.CompilerOptions;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class CompilerOptionsTest {
  @Test
  void everyMethodNamedToTheCompilerExists() throws ClassNotFoundException {
    for (String name : CompilerOptions.NEVER_INLINED) {
      int colons = name.indexOf("::");
      assertThat(Class.forName(name.substring(0, colons)).getDeclaredMethods())
          .extracting(Method::getName)
          .contains(name.substring(colons + 2));
    }
  }
}
