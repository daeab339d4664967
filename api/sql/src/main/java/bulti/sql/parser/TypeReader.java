package bulti.sql.parser;

import bulti.sql.error.SqlException;
import bulti.sql.parser.SqlGrammarParser.FieldContext;
import bulti.sql.parser.SqlGrammarParser.TypeContext;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.type.TypeJson;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/**
 * Makes types of their syntax.
 *
 * @param takesLengths whether CHAR and VARCHAR are read as STRING, as they are in a cast
 */
record TypeReader(boolean takesLengths) {
  SqlType type(TypeContext type) {
    if (type.ARRAY() != null) {
      return new SqlArray(type(type.type(0)), true);
    } else if (type.MAP() != null) {
      return new SqlMap(type(type.type(0)), type(type.type(1)), true);
    } else if (type.STRUCT() != null) {
      return struct(type.field());
    }
    String name = Literals.name(type.identifier()).toLowerCase(Locale.ROOT);
    List<Integer> sizes =
        type.WHOLE().stream()
            .map(
                size ->
                    new BigInteger(size.getText())
                        .min(BigInteger.valueOf(Integer.MAX_VALUE))
                        .intValue())
            .toList();
    if (List.of("decimal", "dec", "numeric").contains(name)) {
      return new SqlDecimal(
          sizes.isEmpty() ? 10 : sizes.get(0), sizes.size() < 2 ? 0 : sizes.get(1));
    }
    return switch (name + "()".repeat(sizes.size())) {
      case "void" -> Primitive.NULL;
      case "boolean" -> Primitive.BOOLEAN;
      case "byte", "tinyint" -> Primitive.BYTE;
      case "short", "smallint" -> Primitive.SHORT;
      case "int", "integer" -> Primitive.INTEGER;
      case "long", "bigint" -> Primitive.LONG;
      case "float", "real" -> Primitive.FLOAT;
      case "double" -> Primitive.DOUBLE;
      case "string" -> Primitive.STRING;
      case "binary" -> Primitive.BINARY;
      case "date" -> Primitive.DATE;
      case "timestamp", "timestamp_ltz" -> Primitive.TIMESTAMP;
      case "timestamp_ntz" -> Primitive.TIMESTAMP_NTZ;
      default -> {
        if (takesLengths
            && sizes.size() == 1
            && List.of("char", "varchar", "character").contains(name)) {
          yield Primitive.STRING;
        }
        throw new SqlException(
            SqlException.Kind.PARSE,
            "UNSUPPORTED_DATATYPE",
            "The type "
                + type.getText().toUpperCase(Locale.ROOT)
                + " is not one that Bulti has: see docs/spark-session.md.");
      }
    };
  }

  SqlStruct struct(List<FieldContext> fields) {
    return new SqlStruct(fields.stream().map(this::field).toList());
  }

  private SqlField field(FieldContext field) {
    String metadata =
        field.STRING() == null
            ? SqlField.NO_METADATA
            : TypeJson.commented(Literals.text(field.STRING().getText()));
    return new SqlField(
        Literals.name(field.anyName()), type(field.type()), field.NOT() == null, metadata);
  }
}
