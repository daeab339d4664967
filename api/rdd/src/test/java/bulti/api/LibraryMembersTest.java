package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.loading.UserClassLoader;
import java.net.URL;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.mapred.AvroJob;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.SerializableWritable;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** What libraries that are built on Spark reach for. */
class LibraryMembersTest {
  @Test
  void writablesTravelInFunctionsAndBroadcasts() {
    try (JavaSparkContext sc = new JavaSparkContext("local-cluster[1,1,512]", "writables")) {
      Configuration configuration = new Configuration(false);
      configuration.set("mine", "yes");
      Broadcast<SerializableWritable<Configuration>> shared =
          sc.broadcast(new SerializableWritable<>(configuration));
      SerializableWritable<Text> captured = new SerializableWritable<>(new Text("señal"));

      assertThat(
              sc.parallelize(List.of(1), 1)
                  .map(one -> shared.getValue().value().get("mine") + " " + captured.value())
                  .collect())
          .containsExactly("yes señal");
    }
  }

  @Test
  void anAccumulatorCanRegisterItself() {
    try (JavaSparkContext sc = new JavaSparkContext("local[2]", "register")) {
      LongAccumulator sum = new LongAccumulator();
      sum.register(sc.sc(), Option.apply("sum"), false);
      sc.parallelize(List.of(1L, 2L, 3L), 2).foreach(sum::add);

      assertThat(sum.name().get() + "=" + sum.value()).isEqualTo("sum=6");
    }
  }

  @Test
  void avroSchemasAreKeptByFingerprint() {
    Schema schema = Schema.createArray(Schema.create(Schema.Type.LONG));
    SparkConf conf =
        new SparkConf(false)
            .registerAvroSchemas(CollectionConverters.asScala(List.of(schema)).toSeq());

    assertThat(conf.get("avro.schema." + SchemaNormalization.parsingFingerprint64(schema)))
        .isEqualTo(schema.toString());
  }

  @Test
  void theProvidedAvroFormatsTakeTheSchemasOfABundledAvro() throws Exception {
    URL avro = Schema.class.getProtectionDomain().getCodeSource().getLocation();
    try (UserClassLoader job = new UserClassLoader(List.of(avro), getClass().getClassLoader())) {
      JobConf configuration = new JobConf(false);
      AvroJob.setOutputSchema(configuration, Schema.create(Schema.Type.INT));
      Object schema =
          job.loadClass(AvroJob.class.getName())
              .getMethod("getOutputSchema", Configuration.class)
              .invoke(null, configuration);

      assertThat(schema).isInstanceOf(job.loadClass(Schema.class.getName()));
      assertThat(schema).isNotInstanceOf(Schema.class);
    }
  }
}
