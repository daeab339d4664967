package bulti.api.sql;

import bulti.api.sql.ValueMapping.Translation;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Operator.Step;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Storage;
import bulti.operators.ApiCall;
import bulti.operators.Partitions;
import bulti.sql.expression.Expression;
import bulti.sql.expression.UserFunction;
import bulti.sql.session.Relation;
import bulti.sql.session.SqlSession;
import bulti.sql.type.Primitive;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** What a {@code Dataset} is: a relation, and the class that its rows are read as. */
public final class TypedRelation<T> {
  private final Relation relation;
  private final MappedEncoder<T> encoder;
  private final Translation reader;

  /** The same objects without a row around each, where nothing could tell the difference. */
  private final @Nullable Function<ApiCall, PlanNode> shortcut;

  private TypedRelation(
      Relation relation, MappedEncoder<T> encoder, @Nullable Function<ApiCall, PlanNode> shortcut) {
    this.relation = relation;
    this.encoder = encoder;
    this.reader = encoder.reader(relation.schema(), relation.session().options());
    this.shortcut = shortcut;
  }

  public static <T> TypedRelation<T> of(Relation relation, Encoder<T> encoder) {
    return new TypedRelation<>(relation, MappedEncoder.of(encoder), null);
  }

  public static TypedRelation<Row> ofRows(Relation relation) {
    return of(relation, MappedEncoder.row(relation.schema(), relation.session().options()));
  }

  static TypedRelation<String> ofLines(Relation text, Function<ApiCall, PlanNode> lines) {
    return new TypedRelation<>(text, MappedEncoder.scalar(String.class), lines);
  }

  /** The objects are turned into rows now. */
  public static <T> TypedRelation<T> local(
      SqlSession session, Iterable<? extends T> objects, Encoder<T> encoder) {
    MappedEncoder<T> mapped = MappedEncoder.of(encoder);
    List<@Nullable Object[]> rows = translated(objects, mapped.writer());
    return of(session.local(mapped.columns(), rows), encoder);
  }

  /** Its own RDD is another than the given one, so that each is persisted on its own. */
  public static <T> TypedRelation<T> ofRdd(SqlSession session, RDD<T> rdd, Encoder<T> encoder) {
    return distributed(
        session,
        rdd.toString(),
        call -> call.perRecord(rdd.planNode(), Step.MAP, Translation.NONE),
        encoder);
  }

  static <T> TypedRelation<T> distributed(
      SqlSession session, String description, Function<ApiCall, PlanNode> objects, Encoder<T> as) {
    MappedEncoder<T> encoder = MappedEncoder.of(as);
    Translation writer = encoder.writer();
    Relation relation =
        session.rows(
            encoder.columns(),
            description,
            call -> call.perRecord(objects.apply(call), Step.MAP, writer));
    return new TypedRelation<>(relation, encoder, encoder.isLossless() ? objects : null);
  }

  public Relation relation() {
    return relation;
  }

  public MappedEncoder<T> encoder() {
    return encoder;
  }

  /** Other rows with like columns, read as the same class. */
  public TypedRelation<T> with(Relation changed) {
    return encoder.runtimeClass() == Row.class && !changed.schema().equals(encoder.columns())
        ? cast(ofRows(changed))
        : of(changed, encoder);
  }

  public <U> TypedRelation<U> as(Encoder<U> other) {
    return other.equals(encoder) ? cast(this) : of(relation, other);
  }

  /** The dataset of the program's objects. */
  public PlanNode objects(ApiCall call) {
    return shortcut != null && relation.storage().equals(Storage.NONE)
        ? shortcut.apply(call)
        : call.perRecord(relation.lower(call), Step.MAP, reader);
  }

  public <U> TypedRelation<U> map(Unary<?, ?> function, Encoder<U> result) {
    return derive("map", call -> call.perRecord(objects(call), Step.MAP, function), result);
  }

  public <U> TypedRelation<U> flatMap(Unary<?, ?> function, Encoder<U> result) {
    return derive(
        "flatMap", call -> call.perRecord(objects(call), Step.FLAT_MAP, function), result);
  }

  public <U> TypedRelation<U> mapPartitions(Unary<?, ?> function, Encoder<U> result) {
    return derive(
        "mapPartitions", call -> Partitions.map(call, objects(call), function, false), result);
  }

  /** Keeps the rows as they are, with the columns that the class has no use for. */
  public TypedRelation<T> filter(Unary<?, ?> predicate) {
    Unary<@Nullable Object, @Nullable Object> test = cast(predicate);
    Translation read = reader;
    @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
    UserFunction.PerRow body = row -> test.call(read.call(row.clone()));
    UserFunction function =
        new UserFunction("filter", List.of(), Primitive.BOOLEAN, false, false, types -> body);
    return new TypedRelation<>(
        relation.filter(new Expression.UserCall(function, relation.columns())),
        encoder,
        shortcut == null ? null : call -> call.perRecord(objects(call), Step.FILTER, predicate));
  }

  public List<T> collect(ApiCall call) {
    return translated(relation.collect(call), reader);
  }

  public List<T> take(ApiCall call, int count) {
    return translated(relation.take(call, count), reader);
  }

  /** An array of the encoder's class, which may be a primitive one. */
  public Object toArray(List<T> objects) {
    Object array = Array.newInstance(encoder.runtimeClass(), objects.size());
    if (array instanceof Object[] references) {
      return objects.toArray(references);
    }
    for (int i = 0; i < objects.size(); i++) {
      Array.set(array, i, objects.get(i));
    }
    return array;
  }

  private <U> TypedRelation<U> derive(
      String description, Function<ApiCall, PlanNode> objects, Encoder<U> result) {
    return distributed(relation.session(), description, objects, result);
  }

  private static <R> List<R> translated(Iterable<?> values, Translation translation) {
    List<@Nullable Object> results = new ArrayList<>();
    try {
      for (Object value : values) {
        results.add(translation.call(value));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
    return cast(results);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <R> R cast(Object value) {
    return (R) value;
  }
}
