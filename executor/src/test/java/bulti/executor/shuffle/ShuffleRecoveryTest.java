package bulti.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.Codec;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.ShuffleCustody;
import bulti.core.message.ShufflePort;
import bulti.core.plan.Arrangement;
import bulti.core.plan.ShuffleId;
import bulti.executor.disk.LocalDirs;
import bulti.executor.records.PairReader;
import bulti.executor.records.WholePairs;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Reading while connections break and files change hands. */
@Timeout(60)
class ShuffleRecoveryTest {
  private static final ShuffleId SHUFFLE = new ShuffleId(1, 0);
  private static final List<Tuple2<Integer, String>> PAIRS = ShuffleTest.pairs(0, 60_000);
  private static final List<Tuple2<Integer, String>> SECOND_PARTITION =
      PAIRS.stream().filter(pair -> pair._1() % 3 == 1).toList();

  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<String, ShuffleCustody> custody = new HashMap<>();
  private final List<MapOutput> outputs = new ArrayList<>();
  private final List<Outcome.FetchFailed> failures = new ArrayList<>();
  private FetchPolicy policy = new FetchPolicy(Duration.ofHours(1), 3, Duration.ZERO);

  @AfterEach
  void close() {
    nodes.values().forEach(node -> node.bench.close());
  }

  @Test
  void aRequestWhoseConnectionFailsIsSentAgain() throws IOException {
    Node writer = new Node("writer", "a").write();
    writer.resets = request -> request < 3 || request % 2 == 0;

    assertThat(new Node("reader", "b").read(() -> {})).isEqualTo(SECOND_PARTITION);
    assertThat(failures).isEmpty();
  }

  @Test
  void aHolderIsBlamedWhenTheRetriesAreUsedUp() throws IOException {
    Node writer = new Node("writer", "a").write();
    writer.resets = request -> true;
    Node reader = new Node("reader", "b");

    assertThatThrownBy(() -> reader.read(() -> {})).hasMessageContaining("reset", "tried 4 times");
    assertThat(writer.requests).isEqualTo(4);
    assertThat(failures).extracting(Outcome.FetchFailed::unreachable).containsExactly(true);
  }

  @Test
  void noRetryIsWaitedForWhenTheDriverKnowsThatNobodyServesTheFiles() throws IOException {
    policy = new FetchPolicy(Duration.ofHours(1), 3, Duration.ofHours(1));
    new Node("writer", "a").write().resets = request -> true;
    custody.remove("writer");
    Node reader = new Node("reader", "b");

    assertThatThrownBy(() -> reader.read(() -> {})).isInstanceOf(FetchFailedException.class);
    assertThat(failures).extracting(Outcome.FetchFailed::unreachable).containsExactly(false);
  }

  @Test
  void aFileOnThisHostThatCannotBeOpenedIsFetched() throws IOException {
    new Node("writer", "a").write();
    MapOutput output = outputs.get(0);
    outputs.set(0, output.heldBy(new ExecutorAddress("writer", "a", 0, List.of("/unseen")), 0));
    Node reader = new Node("reader", "a");

    assertThat(reader.read(() -> {})).isEqualTo(SECOND_PARTITION);
    assertThat(reader.bench.workspace.metrics().shuffleLocalBytes).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  void aReaderFollowsFilesThatChangeHandsUnderIt(String host) throws IOException {
    Node writer = new Node("writer", "a").write();
    Node heir = new Node("heir", "a");

    assertThat(new Node("reader", host).read(() -> heir.takeOver(writer)))
        .isEqualTo(SECOND_PARTITION);
    assertThat(heir.requests).isPositive();
  }

  @Test
  void filesThatWereTakenOverOutliveTheirWritersCleanUpAndGoWithTheirShuffle() throws IOException {
    Node writer = new Node("writer", "a").write();
    Files.writeString(writer.scratch.newFile("spill"), "left");
    Node heir = new Node("heir", "a");

    heir.takeOver(writer);
    assertThat(writer.folder()).doesNotExist();
    writer.environment.store().drop(SHUFFLE, Runnable::run);
    writer.scratch.close();

    assertThat(new Node("reader", "b").read(() -> {})).isEqualTo(SECOND_PARTITION);
    heir.environment.store().drop(SHUFFLE, Runnable::run);
    assertThat(heir.bench.files()).isEmpty();
  }

  @Test
  void anExecutorThatLeavesKeepsOnlyItsMapOutputs() throws IOException {
    Node writer = new Node("writer", "a").write();
    Files.writeString(writer.scratch.newFile("cache"), "left");

    writer.scratch.closeKeeping(ShuffleStore::isOutputFile);

    assertThat(writer.folder().toFile().list())
        .containsExactlyInAnyOrder("shuffle-0.data", "shuffle-0.index");
  }

  @Test
  void aHandoverThatBrokeOffIsFinishedByTheNextHeir() throws IOException {
    Node writer = new Node("writer", "a").write();
    Node first = new Node("first", "a");
    Files.move(writer.folder().resolve("shuffle-0.data"), first.folder().resolve("shuffle-0.data"));

    assertThat(new Node("second", "a").takeOver(writer, first)).containsOnlyKeys(0L);
    assertThat(new Node("reader", "b").read(() -> {})).isEqualTo(SECOND_PARTITION);
  }

  @Test
  void anOutputWhoseFileIsGoneIsNotTakenOver() throws IOException {
    Node writer = new Node("writer", "a").write();
    Files.delete(writer.folder().resolve("shuffle-0.index"));
    Node heir = new Node("heir", "a");

    assertThat(heir.takeOver(writer)).isEmpty();
    assertThat(heir.bench.files()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shuffle-0.data", "shuffle-0.index"})
  void damageToAFileThatWasTakenOverIsLaidAtTheHeirsDoor(String name) throws IOException {
    Node writer = new Node("writer", "a").write();
    Node heir = new Node("heir", "a");
    heir.takeOver(writer);
    Path file = heir.folder().resolve(name);
    Files.write(file, new byte[(int) Files.size(file)]);
    Node reader = new Node("reader", "b");

    assertThatThrownBy(() -> reader.read(() -> {})).isInstanceOf(FetchFailedException.class);
    assertThat(failures).extracting(failed -> failed.output().executor().id()).containsOnly("heir");
  }

  /** An executor, and the connection over which its peers reach it. */
  private final class Node implements ShufflePort {
    final Workbench bench = new Workbench(Workbench.TINY);
    final LocalDirs scratch = bench.workspace.scratch();
    final ShuffleEnvironment environment;
    IntPredicate resets = request -> false;
    int requests;

    Node(String id, String host) throws IOException {
      ExecutorAddress address = new ExecutorAddress(id, host, 0, List.of(folder().toString()));
      environment =
          new ShuffleEnvironment(
              address,
              new ShuffleStore(scratch),
              new MapOutputs(shuffle -> outputs),
              custody::get,
              peer -> nodes.get(peer.id()),
              true,
              policy);
      nodes.put(id, this);
      custody.put(id, new ShuffleCustody(address, false));
    }

    Path folder() {
      return scratch.folders().get(0);
    }

    Node write() {
      outputs.add(
          new ShuffleWriter(
                  environment,
                  bench.workspace,
                  new ShuffleTest.ByHash(),
                  new HashWitness(key -> 0),
                  0)
              .write(
                  SHUFFLE, new Arrangement.AsWritten(), new ArrayList<Object>(PAIRS).iterator()));
      return this;
    }

    Map<Long, Integer> takeOver(Node... departed) {
      List<Path> folders = new ArrayList<>();
      for (Node node : departed) {
        folders.add(node.folder());
        custody.put(
            node.environment.address().id(), new ShuffleCustody(environment.address(), false));
      }
      return environment.store().adopt(folders, Map.of(0L, SHUFFLE));
    }

    List<Object> read(Runnable afterFirstPair) {
      PairReader reader =
          new ShuffleReader(environment, bench.workspace, SHUFFLE, failures::add).open(1, 0);
      Codec codec = Workbench.CODECS.newCodec();
      List<Object> pairs = new ArrayList<>();
      while (reader.next()) {
        pairs.add(WholePairs.read(reader.pair(), codec));
        if (pairs.size() == 1) {
          afterFirstPair.run();
        }
      }
      return pairs;
    }

    @Override
    public CompletableFuture<List<Extent>> locate(long[] tasks, int partition) {
      return unlessReset(() -> environment.store().locate(tasks, partition));
    }

    @Override
    public CompletableFuture<List<byte[]>> read(List<Extent> extents) {
      return unlessReset(() -> environment.store().read(extents));
    }

    private <T> CompletableFuture<T> unlessReset(Supplier<CompletableFuture<T>> answer) {
      return resets.test(requests++)
          ? CompletableFuture.failedFuture(new IOException("Connection reset"))
          : answer.get();
    }
  }
}
