package bulti.api.sql;

import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;
import scala.Enumeration;
import scala.Option;
import scala.Product;

/** The mappings of kinds that only Scala has. */
public final class ScalaMappings {
  private ScalaMappings() {}

  /** An {@code Option}, whose {@code None} is null. */
  public record OfOption(ValueMapping content) implements ValueMapping {
    @Override
    public SqlType type() {
      return content.type();
    }

    @Override
    public Translation writer(String path) {
      Translation present = content.writer(path);
      return value ->
          value == null || ((Option<?>) value).isEmpty()
              ? null
              : present.call(((Option<?>) value).get());
    }

    @Override
    public Translation reader(SqlType actual, String path, SqlOptions options) {
      Translation present = content.reader(actual, path, options);
      return value -> Option.apply(value == null ? null : present.call(value));
    }
  }

  /** A field of a value class, which {@code productElement} boxes and a constructor does not. */
  public record OfValueClass(ValueMapping content) implements ValueMapping {
    @Override
    public SqlType type() {
      return content.type();
    }

    @Override
    public boolean nullable() {
      return content.nullable();
    }

    @Override
    public Translation writer(String path) {
      Translation inner = content.writer(path);
      return box -> box == null ? null : inner.call(((Product) box).productElement(0));
    }

    @Override
    public Translation reader(SqlType actual, String path, SqlOptions options) {
      return content.reader(actual, path, options);
    }
  }

  /** A value of an {@code Enumeration}, as its name. */
  public record OfEnumeration(Class<?> owner) implements ValueMapping {
    @Override
    public SqlType type() {
      return Primitive.STRING;
    }

    @Override
    public Translation writer(String path) {
      return ValueMapping.nullSafe(String::valueOf);
    }

    @Override
    public Translation reader(SqlType actual, String path, SqlOptions options) {
      if (actual != Primitive.STRING) {
        throw ValueMapping.wrongType(actual, "STRING", path);
      }
      return ValueMapping.nullSafe(
          name -> ((Enumeration) Containers.companionOf(owner)).withName((String) name));
    }
  }
}
