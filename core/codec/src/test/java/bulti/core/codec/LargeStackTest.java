package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LargeStackTest {
  @Test
  void aRecordInsideADeepOneNeedsNoSecondStack() {
    assertThat(
            LargeStack.call(() -> LargeStack.call(Thread::currentThread) == Thread.currentThread()))
        .isTrue();
  }

  @Test
  void theWorkSeesItsCallersClassLoader() {
    for (int caller = 0; caller < 20; caller++) {
      ClassLoader loader = new ClassLoader() {};
      CompletableFuture<ClassLoader> seen =
          CompletableFuture.supplyAsync(
              () -> LargeStack.call(() -> Thread.currentThread().getContextClassLoader()),
              work -> {
                Thread thread = new Thread(work);
                thread.setContextClassLoader(loader);
                thread.start();
              });
      assertThat(seen.join()).isSameAs(loader);
    }
  }
}
