package bulti.sql.term;

import bulti.sql.term.Term.Apply;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Term.Constant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Searches and rewrites terms. */
public final class Terms {
  private Terms() {}

  public static boolean any(Term term, Predicate<Term> test) {
    if (test.test(term)) {
      return true;
    }
    for (Term child : term.children()) {
      if (any(child, test)) {
        return true;
      }
    }
    return false;
  }

  public static boolean has(Term term, Class<? extends Operation> kind) {
    return any(term, part -> part.is(kind));
  }

  public static boolean isDeterministic(Term term) {
    return !any(term, part -> part instanceof Apply apply && !apply.operation().isDeterministic());
  }

  /** Whether it is made of constants and built-in functions alone. */
  public static boolean isFoldable(Term term) {
    return !any(term, part -> !(part instanceof Constant || part.is(Operation.Scalar.class)));
  }

  /** The ids of the columns that it reads. */
  public static Set<Long> references(Term term) {
    Set<Long> ids = new HashSet<>();
    addReferences(term, ids);
    return ids;
  }

  public static void addReferences(Term term, Set<Long> ids) {
    if (term instanceof Attribute column) {
      ids.add(column.id());
    }
    for (Term child : term.children()) {
      addReferences(child, ids);
    }
  }

  public static Set<Long> ids(List<Attribute> columns) {
    return columns.stream().map(Attribute::id).collect(Collectors.toCollection(HashSet::new));
  }

  /** Replaces the outermost parts for which the rule gives a term. */
  public static Term replace(Term term, Function<Term, @Nullable Term> rule) {
    Term replacement = rule.apply(term);
    if (replacement != null) {
      return replacement;
    }
    List<Term> children = new ArrayList<>();
    for (Term child : term.children()) {
      children.add(replace(child, rule));
    }
    return term.withChildren(children);
  }

  /** Puts the definitions in the place of the columns with their ids. */
  public static Term inline(Term term, Map<Long, ? extends Term> definitions) {
    return replace(
        term, part -> part instanceof Attribute column ? definitions.get(column.id()) : null);
  }

  /** Whether the two always have the same value, however they are spelled. */
  public static boolean areSame(Term first, Term second) {
    Term one = bare(first);
    Term other = bare(second);
    if (one instanceof Attribute left && other instanceof Attribute right) {
      return left.id() == right.id();
    } else if (!one.type().equals(other.type())) {
      return false;
    } else if (one instanceof Constant left && other instanceof Constant right) {
      return Objects.deepEquals(left.value(), right.value());
    } else if (one instanceof Apply left && other instanceof Apply right) {
      return left.operation().identity().equals(right.operation().identity())
          && left.operation().isDeterministic()
          && areSame(left.children(), right.children());
    }
    return one instanceof Term.Now && other instanceof Term.Now;
  }

  public static boolean areSame(List<Term> some, List<Term> others) {
    return some.size() == others.size()
        && IntStream.range(0, some.size()).allMatch(i -> areSame(some.get(i), others.get(i)));
  }

  /** The term without the wrappers that only change its spelling. */
  public static Term bare(Term term) {
    return term.isCallOf("same") ? bare(term.children().get(0)) : term;
  }

  /** The conditions that all must hold for this one to. */
  public static List<Term> conjuncts(@Nullable Term condition) {
    List<Term> parts = new ArrayList<>();
    if (condition != null && condition.isCallOf("and")) {
      condition.children().forEach(child -> parts.addAll(conjuncts(child)));
    } else if (condition != null) {
      parts.add(condition);
    }
    return parts;
  }

  /** The number of its parts. */
  public static int size(Term term) {
    int size = 1;
    for (Term child : term.children()) {
      size += size(child);
    }
    return size;
  }
}
