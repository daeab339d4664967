package bulti.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.executor.ExecutorModule;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class CompilerOptionsTest {
  @Test
  void everyMethodNamedToTheCompilerExists() throws ClassNotFoundException {
    for (String name : new ExecutorModule().neverInlined()) {
      int colons = name.indexOf("::");
      assertThat(Class.forName(name.substring(0, colons)).getDeclaredMethods())
          .extracting(Method::getName)
          .contains(name.substring(colons + 2));
    }
  }
}
