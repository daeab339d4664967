package bulti.sql.type;

import java.io.Serializable;
import java.util.regex.Pattern;

/**
 * A column, or a part of a struct.
 *
 * @param metadata a JSON object, which the engine only carries along
 */
public record SqlField(String name, SqlType type, boolean nullable, String metadata)
    implements Serializable {
  public static final String NO_METADATA = "{}";

  private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z_][a-zA-Z0-9_]*");

  public SqlField(String name, SqlType type, boolean nullable) {
    this(name, type, nullable, NO_METADATA);
  }

  /** The name as SQL text must spell it. */
  public static String quotedIfNeeded(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : quoted(name);
  }

  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public SqlField withType(SqlType changed) {
    return new SqlField(name, changed, nullable, metadata);
  }

  public SqlField asNullable() {
    return new SqlField(name, type.asNullable(), true, metadata);
  }

  /** Such as {@code id INT NOT NULL}. */
  public String toDdl() {
    return written(" ");
  }

  String written(String separator) {
    String comment = metadata.equals(NO_METADATA) ? null : TypeJson.comment(metadata);
    return quotedIfNeeded(name)
        + separator
        + type.sql()
        + (nullable ? "" : " NOT NULL")
        + (comment == null ? "" : " COMMENT '" + comment.replace("'", "\\'") + "'");
  }
}
