package bulti.python.sql;

import static bulti.python.sql.Operands.column;
import static bulti.python.sql.Operands.columns;
import static bulti.python.sql.Operands.names;
import static bulti.python.sql.Operands.optionalNames;
import static bulti.python.sql.Operands.relation;

import bulti.api.sql.Columns;
import bulti.api.sql.DatasetFiles;
import bulti.api.sql.Reports;
import bulti.api.sql.TypedRelation;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Storage;
import bulti.operators.ApiCall;
import bulti.python.Request;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.plan.JoinType;
import bulti.sql.session.Relation;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.TypeJson;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps and the actions of Python's DataFrames. */
final class RelationRequests {
  private RelationRequests() {}

  static Relation step(String verb, Request request, Relation rows) {
    return switch (verb) {
      case "select" -> rows.select(columns(request));
      case "filter" -> rows.filter(column(request));
      case "withColumns" -> rows.withColumns(names(request), columns(request));
      case "withColumnRenamed" -> rows.withColumnRenamed(request.text(), request.text());
      case "toDF" -> rows.toDF(names(request));
      case "drop" -> rows.drop(names(request)).dropColumns(columns(request));
      case "alias" -> rows.alias(request.text());
      case "broadcast" -> rows.broadcast();
      case "limit" -> rows.limit(request.integer());
      case "offset" -> rows.offset(request.integer());
      case "distinct" -> rows.distinct();
      case "dropDuplicates" -> rows.dropDuplicates(names(request));
      case "sample" ->
          rows.sample(
              request.flag(),
              (Double) Objects.requireNonNull(request.next()),
              Operands.whole(request));
      case "sort" -> rows.sort(columns(request), request.flag());
      case "coalesce" -> rows.coalesce(request.integer());
      case "repartition" -> rows.repartition((Integer) request.next(), columns(request));
      case "dropNulls" -> rows.dropNulls((Integer) request.next(), optionalNames(request));
      case "fillNulls" -> rows.fillNulls((Literal) column(request), optionalNames(request));
      case "fillEach" -> rows.fillNulls(byName(names(request), columns(request)));
      case "aggregate" -> rows.aggregate(columns(request), columns(request));
      case "aggregateNamed" ->
          rows.aggregate(
              columns(request), Columns.aggregates(rows, hashed(names(request), names(request))));
      case "aggregateNumbers" ->
          rows.aggregate(columns(request), Columns.ofNumbers(rows, request.text(), names(request)));
      case "describe" -> Reports.describe(request.call(), rows);
      case "join" ->
          rows.join(
              relation(request), JoinType.named(request.text()), Operands.optionalColumn(request));
      case "joinUsing" ->
          rows.joinUsing(relation(request), JoinType.named(request.text()), names(request));
      case "union" -> rows.union(relation(request));
      case "unionByName" -> rows.unionByName(relation(request), request.flag());
      case "intersect" -> rows.intersect(relation(request), request.flag());
      case "except" -> rows.except(relation(request), request.flag());
      case "toJSON" -> DatasetFiles.toJson(rows).relation();
      case "parse" ->
          DatasetFiles.parse(
              request.call(),
              request.text(),
              TypedRelation.ofRows(rows),
              request.texts(),
              Operands.optionalSchema(request));
      default -> throw request.unknown();
    };
  }

  static @Nullable Object ask(String verb, Request request, Relation rows) {
    return switch (verb) {
      case "schema" -> TypeJson.write(rows.schema());
      case "explain" -> rows.explain();
      case "count" -> rows.count(request.call());
      case "collect" -> plain(rows.collect(request.call()), rows.schema());
      case "take" -> plain(rows.take(request.call(), request.integer()), rows.schema());
      case "show" ->
          Reports.show(request.call(), rows, request.integer(), request.integer(), request.flag());
      case "frames" -> request.keep(frames(request.call(), rows));
      case "storage" -> {
        Storage kept = rows.storage();
        yield List.of(
            kept.disk(), kept.memory(), kept.offHeap(), kept.deserialized(), kept.replicas());
      }
      default -> {
        act(verb, request, rows);
        yield null;
      }
    };
  }

  private static void act(String verb, Request request, Relation rows) {
    switch (verb) {
      case "createView" -> rows.session().createView(request.text(), rows, request.flag());
      case "persist" ->
          rows.persist(
              new Storage(
                  request.flag(),
                  request.flag(),
                  request.flag(),
                  request.flag(),
                  request.integer()));
      case "unpersist" -> rows.unpersist();
      case "write" ->
          DatasetFiles.write(
              request.call(),
              rows,
              request.optionalText(),
              request.optionalText(),
              request.text(),
              names(request),
              request.texts());
      default -> throw request.unknown();
    }
  }

  private static PlanNode frames(ApiCall call, Relation rows) {
    SqlStruct schema = rows.schema();
    return call.perPartition(
        rows.lower(call),
        false,
        (partition, inputs, scope) -> PlainRows.frames(inputs.open(0), schema));
  }

  private static List<?> plain(List<?> rows, SqlStruct schema) {
    return rows.stream().map(row -> PlainRows.toPlain(row, schema)).toList();
  }

  /** A dict as PySpark hands it over, which settles the order of the result's columns. */
  private static Map<String, String> hashed(List<String> keys, List<String> values) {
    Map<String, String> map = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i));
    }
    return map;
  }

  private static Map<String, Literal> byName(List<String> names, List<Expression> constants) {
    Map<String, Literal> values = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      values.put(names.get(i), (Literal) constants.get(i));
    }
    return values;
  }
}
