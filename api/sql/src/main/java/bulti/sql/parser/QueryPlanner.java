package bulti.sql.parser;

import bulti.sql.analysis.Catalog;
import bulti.sql.analysis.ColumnSteps;
import bulti.sql.analysis.InlineTables;
import bulti.sql.analysis.JoinSteps;
import bulti.sql.analysis.RowSteps;
import bulti.sql.analysis.Selections;
import bulti.sql.analysis.SetSteps;
import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.UserFunction;
import bulti.sql.parser.SqlGrammarParser.BlockContext;
import bulti.sql.parser.SqlGrammarParser.DefinitionContext;
import bulti.sql.parser.SqlGrammarParser.IntersectionContext;
import bulti.sql.parser.SqlGrammarParser.JoinContext;
import bulti.sql.parser.SqlGrammarParser.LateralContext;
import bulti.sql.parser.SqlGrammarParser.NamesContext;
import bulti.sql.parser.SqlGrammarParser.QueryContext;
import bulti.sql.parser.SqlGrammarParser.RelationContext;
import bulti.sql.parser.SqlGrammarParser.SelectContext;
import bulti.sql.parser.SqlGrammarParser.SortKeyContext;
import bulti.sql.parser.SqlGrammarParser.SourceContext;
import bulti.sql.parser.SqlGrammarParser.StatementContext;
import bulti.sql.parser.SqlGrammarParser.UnionContext;
import bulti.sql.parser.SqlGrammarParser.ValuesContext;
import bulti.sql.plan.JoinType;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.Named;
import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlStruct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans SQL text with the same steps that a Dataset's methods add. */
public final class QueryPlanner implements Catalog {
  private final Namespace namespace;
  private final SqlOptions options;

  /** What the WITH clauses around the query have defined, innermost last. */
  private final List<Map.Entry<String, LogicalPlan>> defined;

  public QueryPlanner(Namespace namespace, SqlOptions options) {
    this(namespace, options, List.of());
  }

  private QueryPlanner(
      Namespace namespace, SqlOptions options, List<Map.Entry<String, LogicalPlan>> defined) {
    this.namespace = namespace;
    this.options = options;
    this.defined = defined;
  }

  /** The plan of a query. A statement about a view takes effect now, and has no rows. */
  public LogicalPlan statement(String text) {
    StatementContext statement = SqlText.parser(text).statement();
    if (statement.name() == null) {
      return query(statement.query());
    }
    String name = SqlText.tableName(statement.name());
    if (statement.CREATE() != null) {
      namespace.createView(
          name, renamed(query(statement.query()), statement.names()), statement.REPLACE() != null);
    } else if (!namespace.dropView(name) && statement.EXISTS() == null) {
      throw notFound(name);
    }
    return namespace.local(SqlStruct.of(), List.of());
  }

  public LogicalPlan table(String name) {
    LogicalPlan plan = null;
    for (Map.Entry<String, LogicalPlan> each : defined) {
      plan = options.isSameName(each.getKey(), name) ? each.getValue() : plan;
    }
    plan = plan == null ? namespace.view(name) : plan;
    if (plan == null) {
      throw notFound(name);
    }
    return new ColumnSteps(this, plan).aliased(name);
  }

  @Override
  public SqlOptions options() {
    return options;
  }

  @Override
  public @Nullable UserFunction function(String name) {
    return namespace.function(name);
  }

  @Override
  public LogicalPlan plan(Expression.Query query) {
    return query instanceof ExpressionReader.Unplanned text
        ? query(text.syntax())
        : ((LogicalPlan.Holder) query).plan();
  }

  private LogicalPlan query(QueryContext query) {
    QueryPlanner planner = this;
    for (DefinitionContext definition : query.definition()) {
      List<Map.Entry<String, LogicalPlan>> more = new ArrayList<>(planner.defined);
      LogicalPlan plan = renamed(planner.query(definition.query()), definition.names());
      more.add(Map.entry(Literals.name(definition.identifier()), plan));
      planner = new QueryPlanner(namespace, options, more);
    }
    return planner.ordered(query);
  }

  private LogicalPlan ordered(QueryContext query) {
    LogicalPlan plan = intersection(query.intersection());
    for (UnionContext union : query.union()) {
      SetSteps steps = new SetSteps(options, plan, intersection(union.intersection()));
      plan = union.UNION() == null ? steps.except(union.ALL() != null) : steps.union();
      plan =
          union.UNION() != null && union.ALL() == null ? new RowSteps(this, plan).distinct() : plan;
    }
    plan =
        new RowSteps(this, plan)
            .sort(
                query.sortKey().stream().map(QueryPlanner::sortKey).toList(), query.SORT() == null);
    RowSteps whole = new RowSteps(this, plan);
    if (query.offset != null) {
      plan = whole.offset(whole.count(read(query.offset)));
    }
    return query.limit == null
        ? plan
        : new RowSteps(this, plan).limit(whole.count(read(query.limit)));
  }

  private static Expression sortKey(SortKeyContext key) {
    boolean ascending = key.DESC() == null;
    return new Expression.SortOrder(
        read(key.expression()), ascending, key.NULLS() == null ? ascending : key.FIRST() != null);
  }

  private LogicalPlan intersection(IntersectionContext intersection) {
    LogicalPlan plan = block(intersection.block());
    for (SqlGrammarParser.SharedContext shared : intersection.shared()) {
      plan = new SetSteps(options, plan, block(shared.block())).intersect(shared.ALL() != null);
    }
    return plan;
  }

  private LogicalPlan block(BlockContext block) {
    if (block.select() != null) {
      return select(block.select());
    }
    return block.query() != null ? query(block.query()) : values(block.values());
  }

  private LogicalPlan select(SelectContext select) {
    LogicalPlan plan = select.relation().isEmpty() ? oneRow() : relation(select.relation(0));
    for (int i = 1; i < select.relation().size(); i++) {
      // A comma binds as a join does, so that a later ON sees all the tables before it.
      RelationContext next = select.relation(i);
      plan =
          joined(
              new JoinSteps(this, plan, source(next.source()), JoinType.INNER).on(null),
              next.join());
    }
    for (LateralContext lateral : select.lateral()) {
      plan = lateral(plan, lateral);
    }
    if (select.where != null) {
      plan = new RowSteps(this, plan).filter(read(select.where));
    }
    ExpressionReader reader = new ExpressionReader();
    Selections items =
        new Selections(this, plan).addAll(select.item().stream().map(reader::item).toList());
    if (select.everything != null) {
      plan = items.groupedByItems();
    } else {
      plan =
          select.GROUP() == null && select.having == null
              ? items.select()
              : items.groupBy(reader.all(select.groups));
    }
    if (select.having != null) {
      plan = new RowSteps(this, plan).having(read(select.having));
    }
    if (select.DISTINCT() == null) {
      return plan;
    }
    // ORDER BY must not reach for a column by which the rows were not told apart.
    return new LogicalPlan.Project(
        new RowSteps(this, plan).distinct(),
        Named.kept(plan.output()),
        LogicalPlan.Project.Role.ALIAS);
  }

  private LogicalPlan lateral(LogicalPlan input, LateralContext lateral) {
    String name = Literals.name(lateral.function);
    boolean outer = lateral.OUTER() != null && !name.toLowerCase(Locale.ROOT).endsWith("_outer");
    return new Selections(this, input)
        .lateral(
            Expression.call(outer ? name + "_outer" : name, read(lateral.expression())),
            Literals.name(lateral.table),
            Literals.names(lateral.columns));
  }

  private LogicalPlan relation(RelationContext relation) {
    return joined(source(relation.source()), relation.join());
  }

  private LogicalPlan joined(LogicalPlan first, List<JoinContext> joins) {
    LogicalPlan plan = first;
    for (JoinContext join : joins) {
      JoinType type = join.kind() == null ? JoinType.INNER : JoinType.named(join.kind().getText());
      JoinSteps steps = new JoinSteps(this, plan, source(join.source()), type);
      if (join.NATURAL() != null) {
        plan = steps.natural();
      } else if (join.names() != null) {
        plan = steps.using(Literals.names(join.names().identifier()));
      } else {
        plan = steps.on(join.expression() == null ? null : read(join.expression()));
      }
    }
    return plan;
  }

  private LogicalPlan source(SourceContext source) {
    LogicalPlan plan;
    if (source.name() != null) {
      plan = table(SqlText.tableName(source.name()));
    } else if (source.query() != null) {
      plan = new ColumnSteps(this, query(source.query())).aliased("__auto_generated_subquery_name");
    } else if (source.relation() != null) {
      plan = relation(source.relation());
    } else {
      plan = source.values() != null ? values(source.values()) : range(source);
    }
    return aliased(plan, source.tableAlias());
  }

  private LogicalPlan aliased(
      LogicalPlan plan, SqlGrammarParser.@Nullable TableAliasContext alias) {
    return alias == null
        ? plan
        : new ColumnSteps(this, renamed(plan, alias.names()))
            .aliased(ExpressionReader.alias(alias.alias()));
  }

  private LogicalPlan range(SourceContext source) {
    int count = source.expression().size();
    if (!Literals.name(source.identifier()).equalsIgnoreCase("range") || count > 4) {
      throw SqlException.unsupported("The table function " + source.identifier().getText());
    }
    List<Expression> bounds =
        source.expression().stream()
            .<Expression>map(each -> new Expression.Cast(read(each), Primitive.LONG, false))
            .toList();
    long[] given =
        Arrays.stream(InlineTables.of(this, oneRow(), List.of(bounds)).rows().get(0))
            .mapToLong(each -> (Long) Objects.requireNonNull(each, "A range's bound is null."))
            .toArray();
    return count == 1
        ? namespace.range(0, given[0], 1, null)
        : namespace.range(
            given[0],
            given[1],
            count > 2 ? given[2] : 1,
            count > 3 ? Math.toIntExact(given[3]) : null);
  }

  private LogicalPlan values(ValuesContext values) {
    List<List<Expression>> rows = new ArrayList<>();
    for (Expression row : new ExpressionReader().all(values.expression())) {
      rows.add(
          row instanceof Expression.Call tuple && tuple.name().equals("struct")
              ? tuple.arguments()
              : List.of(row));
    }
    InlineTables.Table table = InlineTables.of(this, oneRow(), rows);
    return aliased(namespace.local(table.schema(), table.rows()), values.tableAlias());
  }

  private LogicalPlan oneRow() {
    return namespace.local(SqlStruct.of(), Collections.singletonList(new Object[0]));
  }

  private LogicalPlan renamed(LogicalPlan plan, @Nullable NamesContext names) {
    return names == null
        ? plan
        : new ColumnSteps(this, plan).renamed(Literals.names(names.identifier()));
  }

  private static Expression read(SqlGrammarParser.ExpressionContext expression) {
    return new ExpressionReader().visit(expression);
  }

  private static SqlException notFound(String name) {
    return SqlException.analysis(
        "TABLE_OR_VIEW_NOT_FOUND",
        "The table or view `"
            + name
            + "` cannot be found. Only this session's temporary views can be.");
  }
}
