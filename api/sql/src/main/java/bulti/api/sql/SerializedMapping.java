package bulti.api.sql;

import bulti.api.RunningContext;
import bulti.core.closure.Closures;
import bulti.core.codec.KryoValues;
import bulti.core.settings.Settings;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Any object, as the bytes that Kryo or Java serialization makes of it. */
public record SerializedMapping(boolean kryo) implements ValueMapping {
  @Override
  public SqlType type() {
    return Primitive.BINARY;
  }

  @Override
  public Translation writer(String path) {
    return kryo ? new ByKryo(true) : ValueMapping.nullSafe(Closures::serialize);
  }

  @Override
  public Translation reader(SqlType actual, String path, SqlOptions options) {
    if (actual != Primitive.BINARY) {
      throw ValueMapping.wrongType(actual, "BINARY", path);
    }
    return kryo ? new ByKryo(false) : ValueMapping.nullSafe(SerializedMapping::deserialize);
  }

  private static Object deserialize(Object bytes) throws IOException {
    return Closures.deserialize((byte[]) bytes, Thread.currentThread().getContextClassLoader());
  }

  private static final class ByKryo implements Translation {
    private static final long serialVersionUID = 1;

    private final boolean writes;
    private final Settings settings;
    private transient @Nullable KryoValues values;

    ByKryo(boolean writes) {
      RunningContext context = RunningContext.active();
      this.writes = writes;
      this.settings = context == null ? Settings.DEFAULTS : context.engine().settings();
    }

    @Override
    public @Nullable Object call(@Nullable Object value) {
      if (value == null) {
        return null;
      } else if (values == null) {
        values = new KryoValues(settings, Thread.currentThread().getContextClassLoader());
      }
      return writes ? values.write(value) : values.read((byte[]) value);
    }
  }
}
