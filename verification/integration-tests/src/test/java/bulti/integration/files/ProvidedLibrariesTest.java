package bulti.integration.files;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import com.codahale.metrics.MetricRegistry;
import com.google.protobuf.Int32Value;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.layout.template.json.JsonTemplateLayout;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;
import scala.Tuple2;

class ProvidedLibrariesTest {
  @Test
  void aJobThatBundlesNoLibraryFindsSparksInItsContainers() throws Exception {
    try (Run run =
        Submit.onYarn("client")
            .conf("spark.executor.instances", 1)
            .run(Unbundled.class, "/provided/" + UUID.randomUUID())) {
      assertThat(run.succeeded().stdout()).contains("[7 1 1 1 true application/json");
    }
  }

  /** Saves and reads Avro, and uses each of the other libraries in a task. */
  public static final class Unbundled {
    @SuppressWarnings("unchecked") // Avro's formats can be named only by their raw classes.
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        Job job = Job.getInstance(sc.hadoopConfiguration());
        AvroJob.setOutputKeySchema(job, Schema.create(Schema.Type.INT));
        sc.parallelize(List.of(7), 1)
            .mapToPair(number -> new Tuple2<>(new AvroKey<>(number), NullWritable.get()))
            .saveAsNewAPIHadoopFile(
                arguments[0],
                AvroKey.class,
                NullWritable.class,
                AvroKeyOutputFormat.class,
                job.getConfiguration());
        System.out.println(
            sc.newAPIHadoopFile(
                    arguments[0],
                    AvroKeyInputFormat.class,
                    AvroKey.class,
                    NullWritable.class,
                    job.getConfiguration())
                .keys()
                .map(key -> useLibraries((Integer) ((AvroKey<?>) key).datum()))
                .collect());
      }
    }

    private static String useLibraries(int number) throws Exception {
      MetricRegistry metrics = new MetricRegistry();
      metrics.counter("rows").inc();
      HyperLogLogPlus sketch = new HyperLogLogPlus(10);
      sketch.offer(number);
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream xz = new XZCompressorOutputStream(packed)) {
        xz.write(number);
      }
      return "%d %d %d %d %b %s"
          .formatted(
              Int32Value.parseFrom(Int32Value.of(number).toByteArray()).getValue(),
              RoaringBitmap.bitmapOf(number).getCardinality(),
              metrics.counter("rows").getCount(),
              sketch.cardinality(),
              packed.size() > 0,
              JsonTemplateLayout.newBuilder()
                  .setConfiguration(
                      ((LoggerContext) LogManager.getContext(false)).getConfiguration())
                  .build()
                  .getContentType());
    }
  }
}
