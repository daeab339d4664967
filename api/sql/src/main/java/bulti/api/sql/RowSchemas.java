package bulti.api.sql;

import bulti.core.codec.RepeatedText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Schemas as the texts that rows travel with. A process parses each text once. */
public final class RowSchemas {
  private static final Map<String, StructType> PARSED = new ConcurrentHashMap<>();

  private RowSchemas() {}

  /** Interned, so that the codec finds its number without comparing characters. */
  public static RepeatedText print(StructType schema) {
    return new RepeatedText(schema.json().intern());
  }

  public static StructType parse(RepeatedText text) {
    StructType schema = PARSED.get(text.text());
    return schema != null
        ? schema
        : PARSED.computeIfAbsent(text.text(), json -> (StructType) DataType.fromJson(json));
  }
}
