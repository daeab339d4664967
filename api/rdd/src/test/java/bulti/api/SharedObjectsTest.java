package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedObjectsTest extends LocalJobs {
  private static final long[][] MODELS = new long[8][1 << 14];

  private record Row(int id, Object model) implements Serializable, Comparable<Row> {
    @Override
    public int compareTo(Row other) {
      return Integer.compare(id, other.id);
    }
  }

  private static Row row(int id) {
    return new Row(id, MODELS[id % 8]);
  }

  private static int models(List<Row> rows) {
    Set<Object> models = Collections.newSetFromMap(new IdentityHashMap<>());
    rows.forEach(row -> models.add(row.model()));
    return models.size();
  }

  @Test
  void aResultHoldsEachSharedObjectOnce() {
    for (String[] settings : new String[][] {{}, {KRYO}}) {
      restart("local[2]", settings);
      JavaRDD<Row> rows = numbers(2000, 2).map(SharedObjectsTest::row);
      assertThat(models(rows.collect())).isEqualTo(16);
      assertThat(models(rows.take(500))).isEqualTo(8);
      assertThat(models(rows.top(500))).isEqualTo(8);
      assertThat(models(rows.takeSample(false, 500, 1))).isEqualTo(16);
    }
  }

  @Test
  void aSliceHoldsEachSharedObjectOnce() {
    List<Row> rows = range(2000).stream().map(SharedObjectsTest::row).toList();
    assertThat(sc.parallelize(rows, 2).glom().map(SharedObjectsTest::models).collect())
        .containsExactly(8, 8);
  }

  @Test
  void theCacheCountsEachSharedObjectOnce() {
    restart("local[2]", "spark.bulti.memory.budget=8m");
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<Row> rows =
        numbers(20_000, 2)
            .map(
                id -> {
                  computed.add(1);
                  return row(id);
                })
            .cache();
    assertThat(rows.count() + rows.count()).isEqualTo(40_000);
    assertThat(computed.value()).isEqualTo(20_000);
  }

  private static GenericRecord sale(int id) {
    Schema schema = SchemaBuilder.record("Sale").fields().requiredInt("id").endRecord();
    return new GenericRecordBuilder(schema).set("id", id % 3).build();
  }

  @Test
  void avroRecordsAreKeysAndGoToObjectFilesAndCheckpoints(@TempDir Path folder) {
    for (String[] settings : new String[][] {{}, {KRYO}}) {
      restart("local[2]", settings);
      sc.setCheckpointDir(folder.resolve("checkpoints").toUri().toString());
      String file = folder.resolve("objects" + settings.length).toUri().toString();
      numbers(30, 2).map(SharedObjectsTest::sale).saveAsObjectFile(file);
      JavaRDD<GenericRecord> sales = sc.objectFile(file);
      sales.checkpoint();
      assertThat(sales.count()).isEqualTo(30);
      assertThat(sales.countByValue()).isEqualTo(Map.of(sale(0), 10L, sale(1), 10L, sale(2), 10L));
    }
  }
}
