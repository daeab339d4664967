package bulti.executor.shuffle;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.codec.Scalars;
import bulti.core.message.MapOutput;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Partitioning;
import bulti.core.plan.ShuffleId;
import bulti.executor.records.Fields;
import bulti.executor.records.PairInput;
import bulti.executor.records.PartitionedFile;
import bulti.executor.records.PartitionedWriter;
import bulti.executor.records.WholePairs;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Writes one map task's pairs, in the layout that the shuffle's reader wants. */
public final class ShuffleWriter {
  private final ShuffleEnvironment environment;
  private final Workspace workspace;
  private final KeyPlacement placement;
  private final long task;
  private final Path folder;
  private final PartitionedWriter writer;
  private final Codec codec;
  private final EncodedKey key;
  private final HashWitness.Sampler witness;

  /** Whether keys are encoded long before they are written, and whether one may have varied. */
  private boolean combining;

  private boolean hashOrder;

  public ShuffleWriter(
      ShuffleEnvironment environment,
      Workspace workspace,
      Partitioning partitioning,
      HashWitness witness,
      long task) {
    this.environment = environment;
    this.workspace = workspace;
    this.placement = new KeyPlacement(partitioning);
    this.task = task;
    this.folder = workspace.scratch().nextFolder();
    this.writer =
        new PartitionedWriter(
            workspace, ShuffleStore.dataFile(folder, task), placement.partitions());
    writer.holdUpTo(environment.store().roomInMemory());
    this.codec = workspace.codecs().newCodec();
    this.key = new EncodedKey(codec);
    this.witness = witness.new Sampler(codec);
  }

  public MapOutput write(
      ShuffleId shuffle, Arrangement arrangement, Iterator<@Nullable Object> records) {
    if (arrangement instanceof Arrangement.Combined combined && combined.mapSide()) {
      combining = true;
      MapSideCombiner combiner =
          new MapSideCombiner(workspace, combined, key, placement, new Combinations());
      records.forEachRemaining(combiner);
      combiner.flush();
    } else if (arrangement instanceof Arrangement.Combined
        || arrangement instanceof Arrangement.Grouped) {
      records.forEachRemaining(
          record -> {
            Tuple2<?, ?> pair = PairInput.pair(record);
            writeForTable(pair._1(), pair._2());
          });
    } else {
      boolean forSort = arrangement instanceof Arrangement.Sorted;
      boolean hashed = placement.dependsOnHashes();
      records.forEachRemaining(record -> writeWhole(PairInput.pair(record), forSort, hashed));
    }
    PartitionedFile data = writer.finish();
    environment.store().add(shuffle, task, data);
    workspace.metrics().shuffleWrittenBytes += data.bytes();
    workspace.metrics().shuffleWrittenRecords += data.pairs();
    workspace.metrics().shuffleWriteNanos += writer.writeNanos();
    int folderIndex = workspace.scratch().folders().indexOf(folder);
    return new MapOutput(
        environment.address(), task, folderIndex, data.fingerprint(), data.bytes());
  }

  private void writeForTable(@Nullable Object keyObject, @Nullable Object value) {
    key.set(keyObject);
    if (keyObject != null && key.isHashed()) {
      witness.see(keyObject);
    }
    writeKeyed(placement.of(keyObject, key), value);
  }

  /** Writes the value with {@link #key}. */
  private void writeKeyed(int partition, @Nullable Object value) {
    ByteOutput out = writer.begin(partition);
    key.writeTo(out);
    Fields.write(value, codec, out);
    if (mayVary()) {
      countByDigest(partition, key.decode(), value);
    }
    writer.end(partition);
  }

  private void writeWhole(Tuple2<?, ?> pair, boolean forSort, boolean hashed) {
    Object keyObject = pair._1();
    if (hashed && !Scalars.isScalar(keyObject)) {
      witness.see(keyObject);
    }
    int partition = placement.of(keyObject);
    WholePairs.write(pair, forSort, codec, writer.begin(partition));
    if (mayVary()) {
      countByDigest(partition, keyObject, pair._2());
    }
    writer.end(partition);
  }

  /** The bytes of a hash table may differ between processes, and the fingerprint must not. */
  private boolean mayVary() {
    hashOrder = codec.takeHashOrder() || (combining && hashOrder);
    return hashOrder;
  }

  private void countByDigest(int partition, @Nullable Object keyObject, @Nullable Object value) {
    writer.countAs(partition, 31 * codec.digest(keyObject) + codec.digest(value));
  }

  private final class Combinations implements MapSideCombiner.Output {
    @Override
    public void seeHashed(Object keyObject) {
      witness.see(keyObject);
    }

    @Override
    public void write(int partition, @Nullable Object value) {
      writeKeyed(partition, value);
    }
  }
}
