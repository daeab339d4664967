package bulti.api.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.bytes.ByteOutput;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class RowTest {
  @TempDir Path folder;

  @Test
  void rowsHashAsSparksDo() {
    assertThat(RowFactory.create(1, "a", null, 2.5, 7L).hashCode()).isEqualTo(-689780903);
    assertThat(RowFactory.create(1, 2, 3).hashCode()).isEqualTo(387518613);
  }

  @Test
  void equalRowsHashAlike() {
    Row one = RowFactory.create(1, Double.NaN, 0.0, new BigDecimal("1.0"), new byte[] {1});
    Row other = RowFactory.create(1L, Double.NaN, -0.0, new BigDecimal("1.00"), new byte[] {1});

    assertThat(one).isEqualTo(other).hasSameHashCodeAs(other);
    assertThat(RowFactory.create(1, null))
        .isNotEqualTo(RowFactory.create(null, 1))
        .isNotEqualTo(RowFactory.create(1));
  }

  @Test
  void aNullOrAnUnknownNameIsRefusedByName() {
    Row row = new GenericRowWithSchema(new Object[] {null}, StructType.fromDDL("age INT"));

    assertThatThrownBy(() -> row.getInt(0)).hasMessageContaining("index 0 is null");
    assertThatThrownBy(() -> row.getAs("ag")).hasMessageContaining("`ag` is among [age]");
    assertThatThrownBy(() -> RowFactory.create(1).getAs("age")).hasMessageContaining("no schema");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void rowsTravelWithoutTheirSchemaAndArriveWithIt(String serializer) {
    try (SparkSession spark =
        LocalSessions.builder()
            .config("spark.serializer", "org.apache.spark.serializer." + serializer)
            .getOrCreate()) {
      JavaRDD<Row> rows =
          spark
              .range(0, 6, 1, 3)
              .selectExpr(
                  "id % 2 AS a_rather_long_name",
                  "struct(array(1) AS deep) AS inner", "X'01' AS bytes")
              .javaRDD();
      ByteOutput bytes = new ByteOutput(64);
      spark.sparkContext().running().engine().codecs().newCodec().write(rows.first(), bytes);
      assertThat(bytes.size()).isLessThan(32);

      JavaPairRDD<Row, Integer> counts =
          rows.mapToPair(row -> new Tuple2<>(row, 1)).reduceByKey(Integer::sum);
      counts.keys().saveAsObjectFile(folder + "/rows");
      JavaRDD<Row> stored = new JavaSparkContext(spark.sparkContext()).objectFile(folder + "/rows");

      assertThat(counts.values().collect()).containsExactly(3, 3);
      for (List<Row> arrived : List.of(counts.keys().collect(), stored.collect())) {
        assertThat(arrived)
            .map(row -> row.<Long>getAs("a_rather_long_name"))
            .containsExactlyInAnyOrder(0L, 1L);
        assertThat(arrived.get(0).getStruct(1).json()).isEqualTo("{\"deep\":[1]}");
      }
    }
  }

  @Test
  void typesPrintAsSparksDo() {
    StructType schema =
        new StructType()
            .add("m", "map<string,array<int>>", false)
            .add("a b", DataTypes.createDecimalType(3, 2), true, "note");

    assertThat(schema.toString())
        .isEqualTo(
            "StructType(StructField(m,MapType(StringType,ArrayType(IntegerType,true),true),false),"
                + "StructField(a b,DecimalType(3,2),true))");
    assertThat(schema.toDDL())
        .isEqualTo("m MAP<STRING, ARRAY<INT>> NOT NULL,`a b` DECIMAL(3,2) COMMENT 'note'");
    assertThat(schema.simpleString(1))
        .isEqualTo("struct<m: map<string,array<int>> ... 1 more field>");
    assertThat(DataType.fromJson(schema.json())).isEqualTo(schema);
  }
}
