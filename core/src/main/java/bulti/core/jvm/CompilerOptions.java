package bulti.core.jvm;

import java.util.ArrayList;
import java.util.List;

/**
 * Options that spare the optimizing compiler work. On a few cores it competes with the tasks, which
 * run slow code until it is done.
 */
public final class CompilerOptions {
  /**
   * Methods that gain nothing from being inlined: they run once for many records, or take and make
   * only objects that escape anyway. Inlined, they are compiled again in each caller and after each
   * of the caller's surprises.
   */
  public static final List<String> NEVER_INLINED =
      List.of(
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
          "bulti.executor.pair.HeldPairs::tryTurnPage",
          "bulti.executor.pair.PairReader::nextFrame",
          "bulti.executor.pair.PartitionedWriter::checkMemory",
          "bulti.executor.pair.PartitionedWriter::seal",
          "bulti.executor.shuffle.MapSideCombiner::review",
          "bulti.executor.sort.DecodedSort::key",
          "bulti.executor.sort.KeyOrder::compare",
          "bulti.executor.sort.PrefixSort::distribute",
          "bulti.executor.sort.PrefixSort::insert",
          "bulti.executor.sort.PrefixSort::sort",
          "bulti.executor.table.CombineTable::settle",
          "bulti.executor.table.GroupTable::settle",
          "bulti.executor.table.GroupTable::touch",
          "bulti.executor.table.CombineTable::touch",
          "bulti.executor.table.DirectIndex::findAll",
          "bulti.executor.table.HashIndex::guessAll",
          "bulti.executor.table.KeyTable::claimAll",
          "bulti.executor.table.KeyTable::claimRest",
          "bulti.executor.table.KeyTable::grow",
          "bulti.executor.table.KeyTable::verifyAll");

  private CompilerOptions() {}

  /** An option that comes later replaces one of these. */
  static List<String> defaults() {
    List<String> options = new ArrayList<>();
    // Twenty times the JVM's own, which code for each record still reaches in a moment, and code
    // for each task or message seldom does.
    options.add("-XX:Tier4InvocationThreshold=100000");
    options.add("-XX:Tier4MinInvocationThreshold=12000");
    options.add("-XX:Tier4CompileThreshold=300000");
    options.add("-XX:Tier4BackEdgeThreshold=300000");
    // A large method that is compiled already is called, and not compiled again in each caller.
    options.add("-XX:InlineSmallCode=1000");
    options.add("-XX:CompileCommand=quiet");
    for (String method : NEVER_INLINED) {
      options.add("-XX:CompileCommand=dontinline," + method);
    }
    return options;
  }
}
