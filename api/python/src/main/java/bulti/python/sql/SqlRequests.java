package bulti.python.sql;

import bulti.api.sql.DatasetFiles;
import bulti.api.sql.Sessions;
import bulti.api.sql.SqlFailures;
import bulti.core.plan.PlanNode;
import bulti.python.Request;
import bulti.python.RequestTable;
import bulti.sql.error.SqlException;
import bulti.sql.expression.UserFunction;
import bulti.sql.parser.SqlText;
import bulti.sql.session.Relation;
import bulti.sql.session.SqlSession;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.TypeJson;
import bulti.sql.type.TypeTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hands {@code pyspark.sql}'s calls to the session, the relations and the expressions. */
public final class SqlRequests implements RequestTable {
  @Override
  public String name() {
    return "sql";
  }

  /** An operation is a subject and a verb, as {@code step.filter} is. */
  @Override
  public @Nullable Object answer(Request request) throws Exception {
    String[] words = request.operation().split("\\.", 2);
    String verb = words[1];
    try {
      return switch (words[0]) {
        case "type" -> type(verb, request);
        case "session" -> session(verb, request);
        case "source" -> request.keep(source(verb, request, request.kept(SqlSession.class)));
        case "column" -> ColumnRequests.answer(verb, request);
        case "step" ->
            request.keep(RelationRequests.step(verb, request, request.kept(Relation.class)));
        case "rows" -> RelationRequests.ask(verb, request, request.kept(Relation.class));
        default -> throw request.unknown();
      };
    } catch (SqlException failure) {
      throw SqlFailures.toSpark(failure);
    }
  }

  private static String type(String verb, Request request) {
    return switch (verb) {
      case "parse" -> TypeJson.write(SqlText.typeOrSchema(request.text()));
      case "tree" -> TypeTree.of(Operands.schema(request), request.integer());
      case "ddl" -> Operands.schema(request).toDdl();
      default -> throw request.unknown();
    };
  }

  private static @Nullable Object session(String verb, Request request) {
    if (verb.equals("create")) {
      return request.keep(
          Sessions.create(request.texts(), request.context().spark()).engineSession());
    }
    SqlSession session = request.kept(SqlSession.class);
    return switch (verb) {
      case "fork" -> request.keep(session.newSession());
      case "get" -> session.get(request.text());
      case "settings" -> session.all();
      case "dropView" -> session.dropView(request.text());
      case "hasView" -> {
        String name = request.text();
        yield session.viewNames().stream()
            .anyMatch(view -> session.options().isSameName(view, name));
      }
      default -> {
        change(verb, request, session);
        yield null;
      }
    };
  }

  private static void change(String verb, Request request, SqlSession session) {
    switch (verb) {
      case "set" -> session.set(request.text(), request.text());
      case "unset" -> session.unset(request.text());
      case "register" -> session.register(request.text(), request.kept(UserFunction.class));
      case "clearCache" -> session.clearCache();
      default -> throw request.unknown();
    }
  }

  private static Relation source(String verb, Request request, SqlSession session) {
    return switch (verb) {
      case "sql" -> session.sql(request.text());
      case "table" -> session.table(request.text());
      case "range" ->
          session.range(
              Operands.whole(request),
              Operands.whole(request),
              Operands.whole(request),
              (Integer) request.next());
      case "local" -> local(session, Operands.schema(request), request.bytes());
      case "frames" -> fromFrames(session, Operands.schema(request), request.dataset());
      case "read" -> {
        List<String> paths = Operands.names(request);
        yield DatasetFiles.read(
            request.call(),
            session,
            request.optionalText(),
            paths,
            request.texts(),
            Operands.optionalSchema(request));
      }
      default -> throw request.unknown();
    };
  }

  private static Relation local(SqlSession session, SqlStruct schema, byte[] frame) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    PlainRows.values(List.of(frame).iterator(), schema)
        .forEachRemaining(row -> rows.add((Object[]) Objects.requireNonNull(row)));
    return session.local(schema, rows);
  }

  private static Relation fromFrames(SqlSession session, SqlStruct schema, PlanNode frames) {
    return session.rows(
        schema,
        frames.toString(),
        call ->
            call.perPartition(
                frames,
                false,
                (partition, inputs, scope) -> PlainRows.values(inputs.open(0), schema)));
  }
}
