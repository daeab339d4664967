package bulti.sql.type;

/** The types without parameters. Numbers come from the narrowest to the widest. */
public enum Primitive implements SqlType {
  /** Of the literal null. */
  NULL("void", "void"),
  BOOLEAN("boolean", "boolean"),
  BYTE("byte", "tinyint"),
  SHORT("short", "smallint"),
  INTEGER("integer", "int"),
  LONG("long", "bigint"),
  FLOAT("float", "float"),
  DOUBLE("double", "double"),
  STRING("string", "string"),
  /** A {@code byte[]}. */
  BINARY("binary", "binary"),
  /** An {@link Integer} of days since 1970, in the proleptic Gregorian calendar. */
  DATE("date", "date"),
  /** A {@link Long} of microseconds since 1970 began in UTC. */
  TIMESTAMP("timestamp", "timestamp"),
  /** A local time, held as the timestamp that it would be in UTC. */
  TIMESTAMP_NTZ("timestamp_ntz", "timestamp_ntz");

  private final String typeName;
  private final String simpleString;

  Primitive(String typeName, String simpleString) {
    this.typeName = typeName;
    this.simpleString = simpleString;
  }

  @Override
  public String typeName() {
    return typeName;
  }

  @Override
  public String simpleString(int mostFields) {
    return simpleString;
  }
}
