package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;

class AvroTest {
  private static final Schema SALE =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Sale", "doc": "Only the schema says this.", "fields": [
                {"name": "tags", "type": {"type": "array", "items": "string"}},
                {"name": "prices", "type": {"type": "array", "items": "double"}},
                {"name": "state", "type": {"type": "enum", "name": "State", "symbols": ["NEW", "PAID"]}},
                {"name": "id", "type": {"type": "fixed", "name": "Id", "size": 2}},
                {"name": "image", "type": "bytes"},
                {"name": "counts", "type": {"type": "map", "values": "long"}},
                {"name": "earlier", "type": ["null", "Sale"]}]}
              """);

  /** As Avro's compiler writes it. */
  public static final class Shop extends SpecificRecordBase {
    public static final Schema SCHEMA$ =
        new Schema.Parser()
            .parse(
                """
            {"type": "record", "name": "Shop", "fields": [{"name": "name", "type": "string"}]}
            """);

    private CharSequence name;

    @Override
    public Schema getSchema() {
      return SCHEMA$;
    }

    @Override
    public Object get(int field) {
      return name;
    }

    @Override
    public void put(int field, Object value) {
      name = (CharSequence) value;
    }
  }

  private static GenericRecord sale(GenericRecord earlier) {
    GenericRecord sale = new GenericData.Record(SALE);
    sale.put("tags", List.of("a", "b"));
    sale.put("prices", List.of(0.1));
    sale.put("state", new GenericData.EnumSymbol(SALE.getField("state").schema(), "PAID"));
    sale.put("id", new GenericData.Fixed(SALE.getField("id").schema(), new byte[] {1, 2}));
    sale.put("image", ByteBuffer.wrap(new byte[] {3, 4, 5}, 1, 1));
    sale.put("counts", Map.of("k", 1L));
    sale.put("earlier", earlier);
    return sale;
  }

  private static GenericRecord asRead(GenericRecord record) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(SALE).write(record, encoder);
    return new GenericDatumReader<GenericRecord>(SALE)
        .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
  }

  @Test
  void genericDataArrivesByEveryRoute() throws IOException {
    GenericRecord made = sale(sale(null));
    GenericRecord read = asRead(made);
    for (Route route : Route.values()) {
      for (GenericRecord record : List.of(made, read)) {
        GenericRecord arrived = route.send(record);
        assertThat(arrived)
            .isEqualTo(record)
            .hasToString(record.toString())
            .hasSameHashCodeAs(record);
        assertThat(arrived.getSchema()).hasToString(SALE.toString());
      }
      for (Object part :
          List.of(SALE, read.get("tags"), read.get("state"), read.get("id"), read.get("image"))) {
        assertThat(route.send(part)).isEqualTo(part);
      }
      assertThat(route.send(new GenericData.Record(SALE)).get("tags")).isNull();
    }
  }

  @Test
  void reusedTextArrivesWithoutItsOldTail() {
    Utf8 reused = new Utf8("a long text").set(new Utf8("short"));
    for (Route route : Route.values()) {
      assertThat(route.send(reused).toString()).isEqualTo("short");
    }
  }

  @Test
  void specificRecordArrives() {
    Shop shop = new Shop();
    shop.put(0, "name");
    for (Route route : Route.values()) {
      assertThat(route.send(shop).get(0)).hasToString("name");
    }
    for (Route route : Route.withKryo()) {
      assertThat(route.send(shop).get(0)).isEqualTo("name");
    }
  }

  @Test
  void schemaIsNotWrittenWithEachRecord() throws IOException {
    for (Settings settings :
        List.of(Settings.DEFAULTS, Journey.KRYO.with("spark.kryo.registrationRequired", "true"))) {
      assertThat(new Journey(settings).bytes(sale(null))).hasSizeLessThan(100);
    }
    for (Route route : List.of(Route.JAVA_CHECKPOINT, Route.KRYO_CHECKPOINT)) {
      byte[] file = route.checkpoint(List.of(sale(sale(null)), sale(null), sale(null)));
      assertThat(new String(file, StandardCharsets.ISO_8859_1).replace("\0", ""))
          .containsOnlyOnce("Only the schema says this.");
    }
  }
}
