package bulti.executor.shuffle;

import bulti.core.bytes.BulkInputStream;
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
import bulti.executor.disk.Frames;
import bulti.executor.memory.Reservation;
import bulti.executor.records.PairReader;
import bulti.executor.records.PartitionedFile;
import bulti.executor.records.Workspace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The frames of one reduce partition, in the order of their map tasks whatever order they arrive
 * in, so that a task that runs again sees the same input. Remote bytes are fetched two windows
 * ahead, with one request to each executor in a window. So are those of a file on this host that
 * cannot be read directly.
 */
public final class ShuffleReader implements PairReader.FrameSource {
  private static final int MOST_PIECES_IN_WINDOW = 4096;

  private final ShuffleEnvironment environment;
  private final Workspace workspace;
  private final ShuffleId shuffle;
  private final Consumer<Outcome.FetchFailed> onFailure;
  private final int windowBytes;
  private final Reservation memory;
  private final FrameReader frames = new FrameReader(new Pieces());
  private final Deque<Piece> unread = new ArrayDeque<>();
  private final Deque<Piece> unrequested = new ArrayDeque<>();
  private final PairReader reader = new PairReader(this);
  private Iterator<byte[]> heldFrames = Collections.emptyIterator();
  private long pairsCounted;
  private int partition;
  private long bytesAhead;
  private @Nullable MapOutput current;

  /** A reader that tells {@code onFailure} before it throws, as the user's code may catch that. */
  public ShuffleReader(
      ShuffleEnvironment environment,
      Workspace workspace,
      ShuffleId shuffle,
      Consumer<Outcome.FetchFailed> onFailure) {
    this.environment = environment;
    this.workspace = workspace;
    this.shuffle = shuffle;
    this.onFailure = onFailure;
    long share = workspace.memory().fairShare() / 16;
    this.windowBytes = (int) Math.max(64 << 10, Math.min(ShufflePort.MAX_READ_BYTES / 2, share));
    this.memory = workspace.memory().reserve();
  }

  /** Finds the partition's bytes, and returns a reader of its pairs. */
  public PairReader open(int partition, long epoch) {
    this.partition = partition;
    MapOutputs.Directory directory = environment.mapOutputs().of(shuffle, epoch);
    if (directory == null) {
      throw fail(null, false, "a map output is missing");
    }
    List<ShuffleRequest<List<Extent>>> requests = new ArrayList<>();
    for (MapOutputs.Holder holder : directory.holders()) {
      requests.add(
          new ShuffleRequest<>(
              environment,
              holder.first.executor(),
              port -> port.locate(holder.tasks, partition),
              found -> firstMissing(found) == null));
    }
    List<Extent> extents = new ArrayList<>();
    for (int i = 0; i < requests.size(); i++) {
      List<Extent> found = await(requests.get(i), directory.holders().get(i).first);
      Extent missing = firstMissing(found);
      if (missing != null) {
        MapOutput output = directory.outputs().get(directory.rankOf(missing.task()));
        throw fail(asAsked(output, requests.get(i)), false, "its index is gone or damaged");
      }
      extents.addAll(found);
    }
    if (requests.size() > 1) {
      extents.sort(Comparator.comparingInt(extent -> directory.rankOf(extent.task())));
    }
    for (Extent extent : extents) {
      MapOutput output = directory.outputs().get(directory.rankOf(extent.task()));
      if (environment.canOpenFilesOf(output.executor())) {
        workspace.metrics().shuffleLocalRanges++;
        unread.add(new Piece(output, extent, true));
      } else {
        workspace.metrics().shuffleRemoteRanges++;
        List<Piece> pieces = remotePieces(output, extent);
        unread.addAll(pieces);
        unrequested.addAll(pieces);
      }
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
      do {
        if (heldFrames.hasNext()) {
          byte[] frame = heldFrames.next();
          records.reset(frame, Frames.HEADER_BYTES, frame.length);
          workspace.metrics().shuffleLocalBytes += frame.length;
          return true;
        } else if (frames.next(records)) {
          return true;
        }
      } while (heldFrames.hasNext());
    } catch (IOException | DamagedDataException e) {
      throw fail(current, false, String.valueOf(e.getMessage()));
    }
    memory.release();
    return false;
  }

  private static @Nullable Extent firstMissing(List<Extent> extents) {
    for (Extent extent : extents) {
      if (extent.length() < 0) {
        return extent;
      }
    }
    return null;
  }

  private List<Piece> remotePieces(MapOutput output, Extent extent) {
    List<Piece> pieces = new ArrayList<>(1);
    for (long done = 0; done < extent.length(); done += windowBytes) {
      long length = Math.min(windowBytes, extent.length() - done);
      pieces.add(
          new Piece(output, new Extent(extent.task(), extent.offset() + done, length), false));
    }
    return pieces;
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
      window.forEach(this::request);
    }
  }

  private void request(ExecutorAddress executor, List<Piece> pieces) {
    List<Extent> extents = new ArrayList<>();
    for (Piece piece : pieces) {
      extents.add(piece.extent);
      bytesAhead += piece.extent.length();
    }
    ShuffleRequest<List<byte[]>> request =
        new ShuffleRequest<>(
            environment,
            executor,
            port -> port.read(extents),
            contents -> areWhole(contents, extents));
    for (int i = 0; i < pieces.size(); i++) {
      pieces.get(i).request = request;
      pieces.get(i).place = i;
    }
  }

  private static boolean areWhole(List<byte[]> contents, List<Extent> extents) {
    for (int i = 0; i < extents.size(); i++) {
      if (contents.get(i).length != extents.get(i).length()) {
        return false;
      }
    }
    return true;
  }

  private InputStream open(Piece piece) throws IOException {
    MapOutput output = piece.output;
    Extent extent = piece.extent;
    current = output;
    if (piece.direct) {
      Path folder = Path.of(output.executor().folders().get(output.folder()));
      return new FileRanges(
          ShuffleStore.dataFile(folder, output.task()), extent.offset(), extent.length());
    }
    if (piece.request == null) {
      request(output.executor(), List.of(piece));
    }
    ShuffleRequest<List<byte[]>> request = Objects.requireNonNull(piece.request);
    byte[] content = await(request, output).get(piece.place);
    current = asAsked(output, request);
    if (content.length != extent.length()) {
      throw new IOException("its file is gone or cut short");
    }
    workspace.metrics().shuffleRemoteBytes += content.length;
    bytesAhead -= content.length;
    requestAhead();
    return new ByteArrayInputStream(content);
  }

  /** Has the rest of a piece fetched from its holder, which may have changed. */
  private void fallBack(Piece piece, long bytesRead) {
    Extent whole = piece.extent;
    Extent rest = new Extent(whole.task(), whole.offset() + bytesRead, whole.length() - bytesRead);
    List<Piece> pieces = remotePieces(piece.output, rest);
    for (int i = pieces.size() - 1; i >= 0; i--) {
      unread.addFirst(pieces.get(i));
    }
  }

  private <T> T await(ShuffleRequest<T> request, MapOutput output) {
    long start = System.nanoTime();
    try {
      return request.await(workspace.lifetime()::checkCancelled);
    } catch (ShuffleRequest.UnansweredException e) {
      throw fail(asAsked(output, request), e.unreachable, String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      throw Rethrow.unchecked(e);
    } finally {
      workspace.metrics().fetchWaitNanos += System.nanoTime() - start;
    }
  }

  /** The driver believes a complaint only if it names the output's present holder. */
  private static MapOutput asAsked(MapOutput output, ShuffleRequest<?> request) {
    return output.heldBy(request.holder(), output.folder());
  }

  private FetchFailedException fail(@Nullable MapOutput output, boolean unreachable, String why) {
    String from =
        output == null
            ? ""
            : " from executor " + output.executor().id() + " on " + output.executor().host();
    Outcome.FetchFailed outcome =
        new Outcome.FetchFailed(
            shuffle, output, unreachable, "Could not read shuffle data" + from + ": " + why);
    environment.mapOutputs().forget(shuffle);
    onFailure.accept(outcome);
    return new FetchFailedException(outcome);
  }

  private static final class Piece {
    final MapOutput output;
    final Extent extent;

    /** Whether it is read from its file, with no request. */
    final boolean direct;

    @Nullable ShuffleRequest<List<byte[]>> request;

    /** Where it is among those of its request. */
    int place;

    Piece(MapOutput output, Extent extent, boolean direct) {
      this.direct = direct;
      this.output = output;
      this.extent = extent;
    }
  }

  /** The pieces as one stream, which pauses as if at its end where one is in memory. */
  private final class Pieces extends BulkInputStream {
    private InputStream content = InputStream.nullInputStream();
    private @Nullable Piece piece;
    private long bytesRead;

    @Override
    public int read(byte[] target, int from, int most) throws IOException {
      int count = readPiece(target, from, most);
      while (count < 0 && !unread.isEmpty()) {
        piece = unread.remove();
        bytesRead = 0;
        PartitionedFile held = environment.store().findHeld(piece.output.task());
        if (held != null) {
          heldFrames = held.frames(partition).iterator();
          content = InputStream.nullInputStream();
          return -1;
        }
        content = open(piece);
        count = readPiece(target, from, most);
      }
      return count;
    }

    private int readPiece(byte[] target, int from, int most) {
      int count;
      try {
        count = content.read(target, from, most);
      } catch (IOException e) {
        fallBack(Objects.requireNonNull(piece), bytesRead);
        return -1;
      }
      if (count > 0 && piece != null && piece.direct) {
        bytesRead += count;
        workspace.metrics().shuffleLocalBytes += count;
      }
      return count;
    }
  }
}
