package bulti.executor.shuffle;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.function.Rethrow;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.ShufflePort;
import bulti.core.message.ShufflePort.Extent;
import bulti.core.plan.ShuffleId;
import bulti.executor.disk.FileRanges;
import bulti.executor.disk.FrameReader;
import bulti.executor.memory.Reservation;
import bulti.executor.pair.PairReader;
import bulti.executor.pair.Workspace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The frames of one reduce partition, in the order of their map tasks whatever order they arrive
 * in, so that a task that runs again sees the same input. Remote bytes are fetched two windows
 * ahead, with one request to each executor in a window.
 */
public final class ShuffleReader implements PairReader.FrameSource {
  private static final int MOST_PIECES_IN_WINDOW = 4096;

  private final ShuffleSite site;
  private final Workspace workspace;
  private final ShuffleId shuffle;
  private final Consumer<Outcome.FetchFailed> onFailure;
  private final int windowBytes;
  private final Reservation memory;
  private final FrameReader frames = new FrameReader(new Pieces());
  private final Deque<Piece> unread = new ArrayDeque<>();
  private final Deque<Piece> unrequested = new ArrayDeque<>();
  private final PairReader reader = new PairReader(this);
  private long pairsCounted;
  private long bytesAhead;
  private @Nullable MapOutput current;

  /** A reader that tells {@code onFailure} before it throws, as the user's code may catch that. */
  public ShuffleReader(
      ShuffleSite site,
      Workspace workspace,
      ShuffleId shuffle,
      Consumer<Outcome.FetchFailed> onFailure) {
    this.site = site;
    this.workspace = workspace;
    this.shuffle = shuffle;
    this.onFailure = onFailure;
    long share = workspace.memory().fairShare() / 16;
    this.windowBytes = (int) Math.max(64 << 10, Math.min(ShufflePort.MAX_READ_BYTES / 2, share));
    this.memory = workspace.memory().reserve();
  }

  /** Finds the partition's bytes, and returns a reader of its pairs. */
  public PairReader open(int partition, long epoch) {
    MapOutputs.Directory directory = site.mapOutputs().of(shuffle, epoch);
    if (directory == null) {
      throw fail(null, false, "a map output is missing");
    }
    List<CompletableFuture<List<Extent>>> answers = new ArrayList<>();
    for (MapOutputs.Holder holder : directory.holders()) {
      answers.add(site.portOf(holder.first.executor()).locate(holder.tasks, partition));
    }
    List<Extent> extents = new ArrayList<>();
    for (int i = 0; i < answers.size(); i++) {
      extents.addAll(await(answers.get(i), directory.holders().get(i).first));
    }
    if (answers.size() > 1) {
      extents.sort(Comparator.comparingInt(extent -> directory.rankOf(extent.task())));
    }
    for (Extent extent : extents) {
      plan(directory.outputs().get(directory.rankOf(extent.task())), extent);
    }
    memory.force(unrequested.isEmpty() ? 0 : 3L * windowBytes);
    requestAhead();
    return reader;
  }

  @Override
  public boolean next(ByteInput records) {
    workspace.lifetime().checkCancelled();
    workspace.metrics().shuffleReadRecords += reader.count() - pairsCounted;
    pairsCounted = reader.count();
    try {
      if (frames.next(records)) {
        return true;
      }
    } catch (IOException | DamagedDataException e) {
      throw fail(current, false, String.valueOf(e.getMessage()));
    }
    memory.release();
    return false;
  }

  private void plan(MapOutput output, Extent extent) {
    if (extent.length() < 0) {
      throw fail(output, false, "its index is gone or damaged");
    }
    if (site.canOpenFilesOf(output.executor())) {
      unread.add(new Piece(output, extent));
      return;
    }
    for (long done = 0; done < extent.length(); done += windowBytes) {
      long length = Math.min(windowBytes, extent.length() - done);
      Piece piece = new Piece(output, new Extent(extent.task(), extent.offset() + done, length));
      unread.add(piece);
      unrequested.add(piece);
    }
  }

  private void requestAhead() {
    while (!unrequested.isEmpty() && bytesAhead <= windowBytes) {
      Map<ExecutorAddress, List<Piece>> window = new LinkedHashMap<>();
      long bytes = 0;
      for (int count = 0;
          count < MOST_PIECES_IN_WINDOW && bytes < windowBytes && !unrequested.isEmpty();
          count++) {
        Piece piece = unrequested.remove();
        window.computeIfAbsent(piece.output.executor(), ignored -> new ArrayList<>()).add(piece);
        bytes += piece.extent.length();
      }
      bytesAhead += bytes;
      window.forEach(this::request);
    }
  }

  private void request(ExecutorAddress executor, List<Piece> pieces) {
    CompletableFuture<List<byte[]>> answer =
        site.portOf(executor).read(pieces.stream().map(piece -> piece.extent).toList());
    for (int i = 0; i < pieces.size(); i++) {
      int index = i;
      pieces.get(i).content = answer.thenApply(contents -> contents.get(index));
    }
  }

  private InputStream open(Piece piece) throws IOException {
    MapOutput output = piece.output;
    Extent extent = piece.extent;
    current = output;
    if (site.canOpenFilesOf(output.executor())) {
      workspace.metrics().shuffleLocalBytes += extent.length();
      Path folder = Path.of(output.executor().folders().get(output.folder()));
      return new FileRanges(
          ShuffleStore.dataFile(folder, output.task()), extent.offset(), extent.length());
    }
    byte[] content = await(Objects.requireNonNull(piece.content), output);
    if (content.length != extent.length()) {
      throw new IOException("its file is gone or cut short");
    }
    workspace.metrics().shuffleRemoteBytes += content.length;
    bytesAhead -= content.length;
    requestAhead();
    return new ByteArrayInputStream(content);
  }

  /** Waits in short steps, so that a task killed while its peer is frozen frees its slot. */
  private <T> T await(CompletableFuture<T> answer, MapOutput output) {
    long start = System.nanoTime();
    try {
      while (true) {
        try {
          return answer.get(100, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          workspace.lifetime().checkCancelled();
          if (System.nanoTime() - start > site.timeout().toNanos()) {
            throw fail(output, true, "no answer in " + site.timeout().toSeconds() + " s");
          }
        }
      }
    } catch (ExecutionException e) {
      throw fail(output, true, String.valueOf(e.getCause()));
    } catch (InterruptedException e) {
      throw Rethrow.unchecked(e);
    } finally {
      workspace.metrics().fetchWaitNanos += System.nanoTime() - start;
    }
  }

  private FetchFailedException fail(@Nullable MapOutput output, boolean unreachable, String why) {
    String from =
        output == null
            ? ""
            : " from executor " + output.executor().id() + " on " + output.executor().host();
    Outcome.FetchFailed outcome =
        new Outcome.FetchFailed(
            shuffle, output, unreachable, "Could not read shuffle data" + from + ": " + why);
    site.mapOutputs().forget(shuffle);
    onFailure.accept(outcome);
    return new FetchFailedException(outcome);
  }

  private static final class Piece {
    final MapOutput output;
    final Extent extent;
    @Nullable CompletableFuture<byte[]> content;

    Piece(MapOutput output, Extent extent) {
      this.output = output;
      this.extent = extent;
    }
  }

  /** The pieces as one stream. */
  private final class Pieces extends InputStream {
    private InputStream piece = InputStream.nullInputStream();

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int from, int most) throws IOException {
      int count = piece.read(target, from, most);
      while (count < 0 && !unread.isEmpty()) {
        piece = open(unread.remove());
        count = piece.read(target, from, most);
      }
      return count;
    }
  }
}
