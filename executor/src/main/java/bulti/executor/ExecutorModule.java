package bulti.executor;

import bulti.core.module.EngineModule;
import java.util.List;

/** Describes the executor, and the modules that it is built on. */
public final class ExecutorModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.matches("bulti\\.(core|io|executor)\\..*");
  }

  @Override
  public List<String> recordPackages() {
    return List.of("bulti.executor.");
  }

  @Override
  public List<String> neverInlined() {
    return List.of(
        "bulti.core.bytes.ByteOutput::grow",
        "bulti.core.codec.RecordCodec::read",
        "bulti.core.codec.RecordCodec::write",
        "bulti.core.function.Chain::openNext",
        "bulti.executor.arrange.Grouping::cell",
        "bulti.executor.memory.Arena::newPage",
        "bulti.executor.memory.ArrayPool::recycle",
        "bulti.executor.memory.ArrayPool::take",
        "bulti.executor.memory.Reservation::tryGrow",
        "bulti.executor.memory.SampledSize::sample",
        "bulti.executor.records.HeldPairs::tryTurnPage",
        "bulti.executor.records.PairReader::nextFrame",
        "bulti.executor.records.PartitionedWriter::checkMemory",
        "bulti.executor.records.PartitionedWriter::seal",
        "bulti.executor.shuffle.MapSideCombiner::add",
        "bulti.executor.shuffle.MapSideCombiner::review",
        "bulti.executor.shuffle.ShuffleWriter::writeForTable",
        "bulti.executor.sort.DecodedSort::key",
        "bulti.executor.sort.KeyOrder::compare",
        "bulti.executor.sort.PrefixSort::distribute",
        "bulti.executor.sort.PrefixSort::insert",
        "bulti.executor.sort.PrefixSort::sort",
        "bulti.executor.table.CombineTable::settle",
        "bulti.executor.table.GroupTable::settle",
        "bulti.executor.table.GroupTable::touch",
        "bulti.executor.table.CombineTable::storeFirstValues",
        "bulti.executor.table.CombineTable::touch",
        "bulti.executor.table.DirectIndex::findAll",
        "bulti.executor.table.HashIndex::guessAll",
        "bulti.executor.table.KeyTable::claimAll",
        "bulti.executor.table.KeyTable::claimRest",
        "bulti.executor.table.KeyTable::grow",
        "bulti.executor.table.KeyTable::verifyAll");
  }
}
