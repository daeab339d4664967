package bulti.sql.plan;

import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.type.SqlField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A column, and the term that makes it. */
public record Named(Attribute column, Term term) {
  /** A column that is passed on as it is. */
  public static Named kept(Attribute column) {
    return new Named(column, column);
  }

  public static List<Named> kept(List<Attribute> columns) {
    return columns.stream().map(Named::kept).toList();
  }

  /** A new column with this name. One that only renames another keeps its metadata. */
  public static Named as(String name, Term term) {
    String metadata =
        term instanceof Attribute column ? column.field().metadata() : SqlField.NO_METADATA;
    return as(name, term, metadata);
  }

  public static Named as(String name, Term term, String metadata) {
    return new Named(
        Attribute.fresh(new SqlField(name, term.type(), term.nullable(), metadata)), term);
  }

  public static List<Attribute> columns(List<Named> all) {
    return all.stream().map(Named::column).toList();
  }

  public static List<Term> terms(List<Named> all) {
    return all.stream().map(Named::term).toList();
  }

  /** The terms by the ids of their columns. */
  public static Map<Long, Term> definitions(List<Named> all) {
    Map<Long, Term> terms = new HashMap<>();
    all.forEach(each -> terms.put(each.column.id(), each.term));
    return terms;
  }

  public boolean isKept() {
    return term instanceof Attribute source && source.id() == column.id();
  }

  @Override
  public String toString() {
    return term.text().equals(column.name()) ? term.text() : term.text() + " AS " + column.name();
  }
}
