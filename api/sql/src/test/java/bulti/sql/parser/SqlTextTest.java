package bulti.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.sql.type.SqlStruct;
import bulti.sql.type.TypeJson;
import bulti.sql.type.TypeTree;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SqlTextTest {
  @Test
  void aSchemaSurvivesItsWrittenForms() {
    SqlStruct schema =
        SqlText.schema(
            "id long NOT NULL COMMENT 'the \"key\"', `a b` array<struct<end:decimal(7,2)>>, m map<string,date>");

    assertThat(schema.toDdl())
        .isEqualTo(
            "id BIGINT NOT NULL COMMENT 'the \"key\"',`a b` ARRAY<STRUCT<end: DECIMAL(7,2)>>,m MAP<STRING, DATE>");
    assertThat(SqlText.schema(schema.toDdl())).isEqualTo(schema);
    assertThat(SqlText.schema(schema.sql())).isEqualTo(schema);
    assertThat(TypeJson.read(TypeJson.pretty(schema))).isEqualTo(schema);
    assertThat(TypeTree.of(schema, 2).lines())
        .containsExactly(
            "root",
            " |-- id: long (nullable = false)",
            " |-- a b: array (nullable = true)",
            " |    |-- element: struct (containsNull = true)",
            " |-- m: map (nullable = true)",
            " |    |-- key: string",
            " |    |-- value: date (valueContainsNull = true)");
  }

  @Test
  void aColumnMayHaveAnyKeywordAsItsName() {
    assertThat(SqlText.schema("from STRING, when DATE, order INT, case INT, null INT").names())
        .containsExactly("from", "when", "order", "case", "null");
    assertThat(SqlText.expression("mail.from AS from")).hasToString("mail.from AS from");
    assertThat(SqlText.expression("from = order")).hasToString("=(from, order)");
  }

  @Test
  void deepNestingIsRefusedBeforeItIsParsed() {
    for (String opening :
        List.of(
            "(",
            "f(",
            "a[",
            "NOT ",
            "- ",
            "CASE WHEN a THEN ",
            "(end + ",
            "CASE WHEN end THEN ",
            "a BETWEEN (")) {
      assertThatThrownBy(() -> SqlText.expression(opening.repeat(50_000) + "1"))
          .as(opening)
          .hasMessageContaining("nested more than 100 deep");
    }
    assertThatThrownBy(() -> SqlText.type("array<".repeat(50_000) + "int"))
        .hasMessageContaining("nested more than 100 deep");
  }

  @Test
  void whatIsWideOrWithinTheLimitIsTaken() {
    assertThat(SqlText.expression("(".repeat(99) + "1" + ")".repeat(99))).hasToString("1");
    assertThat(SqlText.schema("a ARRAY<INT>,".repeat(500) + "b INT").size()).isEqualTo(501);
    assertThat(
            SqlText.expression("f(" + "CASE WHEN map < 1 THEN 2 END, ".repeat(300) + "1)")
                .toString())
        .endsWith("THEN 2 END, 1)");
  }

  @Test
  void clausesOutsideTheLineAreRefusedByName() {
    Map.of(
            "SELECT rank() OVER (PARTITION BY a ORDER BY b) FROM t", "OVER",
            "SELECT * FROM t PIVOT (sum(a) FOR b IN (1))", "PIVOT",
            "SELECT a FROM t GROUP BY a WITH ROLLUP", "ROLLUP",
            "SELECT a FROM t GROUP BY GROUPING SETS ((a))", "GROUPING",
            "SELECT * FROM t TABLESAMPLE (10 PERCENT)", "TABLESAMPLE",
            "SELECT count(a) FILTER (WHERE b) FROM t", "FILTER",
            "SELECT transform(a, x -> x) FROM t", "->",
            "WITH RECURSIVE r AS (SELECT 1) SELECT 1", "RECURSIVE",
            "INSERT INTO t VALUES (1)", "INSERT",
            "CREATE TABLE t (a INT)", "CREATE")
        .forEach(
            (text, word) ->
                assertThatThrownBy(() -> SqlText.parser(text).statement())
                    .as(text)
                    .hasMessageContainingAll(word, "not in the part of Spark SQL"));
  }
}
