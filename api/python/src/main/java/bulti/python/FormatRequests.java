package bulti.python;

import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.io.FormatJobs;
import bulti.io.HadoopSetup;
import bulti.io.Sources;
import bulti.operators.ApiCall;
import bulti.operators.Saves;
import java.io.IOException;
import java.util.Objects;
import net.razorvine.pickle.Unpickler;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.spark.api.python.Converter;
import org.jspecify.annotations.Nullable;

/** Reads and writes pairs through Hadoop's formats. */
public final class FormatRequests implements RequestTable {
  @Override
  public String name() {
    return "format";
  }

  @Override
  public @Nullable Object answer(Request request) throws IOException, ReflectiveOperationException {
    boolean newApi = request.flag();
    Configuration job = new Configuration(request.context().running().hadoop().configuration());
    request.texts().forEach(job::set);
    String path = request.optionalText();
    Class<?> format = FileRequests.optionalClass(request);
    switch (request.operation()) {
      case "read" -> {
        return request.keep(read(request, newApi, job, path, Objects.requireNonNull(format)));
      }
      case "save" -> save(request, newApi, job, path, format);
      default -> throw request.unknown();
    }
    return null;
  }

  private static PlanNode read(
      Request request, boolean newApi, Configuration job, @Nullable String paths, Class<?> format)
      throws ReflectiveOperationException {
    HadoopSetup hadoop = request.context().running().hadoop();
    int partitions = request.integer();
    Source source;
    if (paths == null) {
      source =
          newApi
              ? Sources.newApi(hadoop, job, format)
              : Sources.oldApi(hadoop, job, format, partitions);
    } else {
      source =
          newApi
              ? Sources.newApiFile(hadoop, job, paths, format)
              : Sources.oldApiFile(hadoop, job, paths, format, partitions);
    }
    PairFrames.Side keys = new PairFrames.Side(converter(request), Object.class, false);
    PairFrames.Side values = new PairFrames.Side(converter(request), Object.class, false);
    ApiCall call = request.call();
    return call.perPartition(call.read(source), false, new PairFrames.Reading(keys, values));
  }

  /** Without a path, the configuration names the format and its classes. */
  private static void save(
      Request request,
      boolean newApi,
      Configuration given,
      @Nullable String path,
      @Nullable Class<?> format)
      throws IOException, ReflectiveOperationException {
    boolean strict = format != null && format.getSimpleName().equals("SequenceFileOutputFormat");
    PairFrames.Side keys = side(request, given, MRJobConfig.OUTPUT_KEY_CLASS, strict);
    PairFrames.Side values = side(request, given, MRJobConfig.OUTPUT_VALUE_CLASS, strict);
    Class<?> codec = FileRequests.optionalClass(request);
    Configuration job = given;
    if (path != null && format != null) {
      job =
          newApi
              ? FormatJobs.writingNew(job, path, keys.written(), values.written(), format)
              : FormatJobs.writingOld(job, path, keys.written(), values.written(), format, codec);
    }
    ApiCall call = request.call();
    PlanNode frames = request.program().over(call, request.datasets());
    PlanNode pairs =
        call.perRecord(frames, Operator.Step.FLAT_MAP, new PairFrames.Writing(keys, values));
    if (newApi) {
      Saves.newApi(call, pairs, job);
    } else {
      Saves.oldApi(call, pairs, job);
    }
  }

  /**
   * Reads a converter, a class, and a pickled sample from which to take the class if it is None.
   */
  private static PairFrames.Side side(
      Request request, Configuration job, String setting, boolean strict)
      throws IOException, ReflectiveOperationException {
    Converter<?, ?> converter = converter(request);
    Class<?> written = FileRequests.optionalClass(request);
    byte[] sample = (byte[]) request.next();
    if (written == null && sample != null) {
      Object first =
          new PairFrames.Side(converter, Object.class, false).write(new Unpickler().loads(sample));
      written = first == null ? NullWritable.class : first.getClass();
    } else if (written == null) {
      written = job.getClass(setting, NullWritable.class);
    }
    return new PairFrames.Side(converter, written, strict);
  }

  private static @Nullable Converter<?, ?> converter(Request request)
      throws ReflectiveOperationException {
    Class<?> type = FileRequests.optionalClass(request);
    return type == null ? null : (Converter<?, ?>) type.getConstructor().newInstance();
  }
}
