package bulti.api.sql;

import bulti.core.plan.Operator.Step;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.files.FileTable;
import bulti.sql.files.RowFiles;
import bulti.sql.session.Relation;
import bulti.sql.session.SqlSession;
import bulti.sql.type.SqlStruct;
import bulti.sql.value.Conversion;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins readers and writers to the files of rows. */
public final class DatasetFiles {
  private DatasetFiles() {}

  public static Relation read(
      ApiCall call,
      SqlSession session,
      @Nullable String format,
      List<String> paths,
      Map<String, String> options,
      @Nullable SqlStruct schema) {
    return session.scan(RowFiles.read(call, session.settings(), format, paths, options, schema));
  }

  /** The lines alone, whose RDD never makes a row. */
  public static TypedRelation<String> lines(
      ApiCall call,
      SqlSession session,
      List<String> paths,
      Map<String, String> options,
      @Nullable SqlStruct schema) {
    if (schema != null) {
      throw SqlException.analysis(
          "SCHEMA_NOT_ALLOWED", "textFile takes no schema. Use text, or leave the schema out.");
    }
    FileTable table = RowFiles.read(call, session.settings(), "text", paths, options, null);
    Relation text = session.scan(table);
    return TypedRelation.ofLines(
        text.schema().size() == 1 ? text : text.select(List.of(Expression.Name.of("value"))),
        later -> Objects.requireNonNull(table.lines(later)));
  }

  public static Relation parse(
      ApiCall call,
      String format,
      TypedRelation<?> texts,
      Map<String, String> options,
      @Nullable SqlStruct schema) {
    SqlSession session = texts.relation().session();
    var strings = texts.as(MappedEncoder.scalar(String.class)).objects(call);
    return session.scan(RowFiles.parse(call, session.settings(), format, strings, options, schema));
  }

  /** Afterwards nothing that was cached from the folder is used. */
  public static void write(
      ApiCall call,
      Relation rows,
      @Nullable String format,
      @Nullable String path,
      String mode,
      List<String> partitionBy,
      Map<String, String> options) {
    SqlSession session = rows.session();
    String folder =
        RowFiles.write(
            call,
            session.settings(),
            rows.schema(),
            () -> rows.lower(call),
            format,
            path,
            mode,
            partitionBy,
            options);
    session.refresh(source -> source instanceof FileTable table && table.refreshIfWithin(folder));
  }

  public static TypedRelation<String> toJson(Relation rows) {
    Conversion toJson = RowFiles.toJson(rows.schema(), rows.session().settings());
    return TypedRelation.distributed(
        rows.session(),
        "toJSON",
        call -> call.perRecord(rows.lower(call), Step.MAP, ValueMapping.nullSafe(toJson::apply)),
        MappedEncoder.scalar(String.class));
  }
}
