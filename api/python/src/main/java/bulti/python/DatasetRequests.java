package bulti.python;

import bulti.core.function.Chain;
import bulti.core.plan.Operator;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.plan.Storage;
import bulti.core.task.TaskScope;
import bulti.driver.Engine;
import bulti.driver.Job;
import bulti.driver.scheduler.ActionScope;
import bulti.operators.ApiCall;
import bulti.operators.Cartesian;
import bulti.operators.Coalescing;
import bulti.operators.Lineage;
import bulti.operators.Partitions;
import bulti.operators.Persistence;
import bulti.operators.Unions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds and runs the plan of Python's RDDs. Every dataset's records are frames. */
final class DatasetRequests implements RequestTable {
  @Override
  public String name() {
    return "dataset";
  }

  @Override
  public @Nullable Object answer(Request request) {
    ApiCall call = request.call();
    return switch (request.operation()) {
      case "run" -> run(request);
      case "parallelize" -> request.keep(call.read(new FrameSlices(request.list())));
      case "compute" -> request.keep(request.program().over(call, request.datasets()));
      case "shuffle" ->
          request.keep(
              Partitions.placeByNumber(
                  call, request.program().over(call, request.datasets()), request.integer()));
      case "union" -> request.keep(Unions.of(call, request.datasets()));
      case "coalesce" -> request.keep(Coalescing.of(call, request.dataset(), request.integer()));
      case "cartesian" ->
          request.keep(call.wired(request.datasets(), Cartesian.grid(), Sides.FUNCTION, null));
      default -> describe(request, request.dataset());
    };
  }

  /**
   * The frames of some partitions. A job that is one of an action's several, as those of {@code
   * take} are, is also kept for the next, whose results must fit with its own.
   */
  private static List<?> run(Request request) {
    String purpose = request.text();
    ApiCall call =
        purpose.equals("preparation")
            ? request
                .context()
                .call(request.site(), request.properties(), ActionScope.ofPreparation())
            : request.call();
    PlanNode dataset = request.program().over(call, request.datasets());
    if (purpose.equals("effects")) {
      call.stream(dataset, Frames.FUNCTION, (index, nothing) -> {});
      return Arrays.asList(List.of(), null);
    }
    Object chosen = request.next();
    if (chosen == null) {
      return Arrays.asList(call.run(dataset, Frames.FUNCTION), null);
    }
    List<Integer> partitions = new ArrayList<>();
    for (Object partition : Request.listOf(chosen)) {
      partitions.add((Integer) partition);
    }
    Object earlier = request.next();
    Job job =
        call.submit(
            dataset,
            partitions,
            Frames.FUNCTION,
            earlier == null ? null : request.kept(earlier, Job.class));
    return List.of(call.await(job), request.keep(job));
  }

  private static @Nullable Object describe(Request request, PlanNode dataset) {
    Engine engine = request.context().engine();
    return switch (request.operation()) {
      case "partitions" -> dataset.partitions();
      case "id" -> dataset.id();
      case "lineage" -> Lineage.describe(dataset, DatasetRequests::label);
      case "excerpts" -> excerpts(request, dataset);
      case "persist" -> Persistence.persist(engine, dataset, storage(request));
      case "checkpointState" ->
          Arrays.asList(
              engine.checkpoints().isCheckpointed(dataset),
              engine.checkpoints().isLocal(dataset),
              Persistence.checkpointFolder(engine.checkpoints(), dataset));
      case "storage" -> {
        Storage kept = dataset.storage();
        yield List.of(
            kept.disk(), kept.memory(), kept.offHeap(), kept.deserialized(), kept.replicas());
      }
      default -> {
        change(request, dataset, engine);
        yield null;
      }
    };
  }

  private static void change(Request request, PlanNode dataset, Engine engine) {
    switch (request.operation()) {
      case "setName" -> dataset.setName(request.optionalText());
      case "unpersist" -> engine.cacheManager().unpersist(dataset, request.flag());
      case "discardShuffles" -> engine.cacheManager().discardShuffles(dataset);
      case "localCheckpoint" -> engine.checkpoints().mark(dataset, null);
      case "checkpoint" ->
          request.context().running().persistence().checkpoint(request.call(), dataset);
      default -> throw request.unknown();
    }
  }

  private static Storage storage(Request request) {
    return new Storage(
        request.flag(), request.flag(), request.flag(), request.flag(), request.integer());
  }

  /** A small, even part of a source that can be read for much less than all of it; or null. */
  private static @Nullable Long excerpts(Request request, PlanNode dataset) {
    Source source =
        !dataset.storage().keeps() && dataset.operator() instanceof Operator.Read read
            ? read.source().excerpts(dataset.splits(), request.integer())
            : null;
    return source == null ? null : request.keep(request.call().read(source));
  }

  private static String label(PlanNode dataset) {
    String name = dataset.name() == null ? "" : dataset.name() + " ";
    String kept = dataset.storage().keeps() ? " [persisted]" : "";
    return name + "RDD[" + dataset.id() + "] at " + dataset.site() + kept;
  }

  private enum Frames implements PartitionFunction {
    FUNCTION;

    @Override
    public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
      return inputs.open(0);
    }
  }

  /** The right side's frames, an empty one, and the left side's. Python pairs their records. */
  private enum Sides implements PartitionFunction {
    FUNCTION;

    @Override
    public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
      List<@Nullable Object> divider = new ArrayList<>();
      divider.add(new byte[0]);
      return new Chain(3, part -> part == 1 ? divider.iterator() : inputs.open(1 - part / 2), null);
    }
  }
}
