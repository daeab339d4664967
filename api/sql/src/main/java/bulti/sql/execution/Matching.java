package bulti.sql.execution;

import bulti.core.function.Cursor;
import bulti.core.group.Group;
import bulti.sql.plan.JoinType;
import bulti.sql.term.RowEvaluator;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes a join's rows. One side is streamed, and each of its rows meets its candidates.
 *
 * @param condition what must hold beyond equal keys, over a left row followed by a right one
 * @param mirror whether the streamed side is the right one
 */
record Matching(
    JoinType type, @Nullable RowEvaluator condition, int leftWidth, int rightWidth, boolean mirror)
    implements Serializable {

  Matching(JoinType type, @Nullable RowEvaluator condition, int leftWidth, int rightWidth) {
    this(type, condition, leftWidth, rightWidth, false);
  }

  Matching mirrored() {
    return new Matching(type, condition, leftWidth, rightWidth, true);
  }

  /** The rows of one key. Neither group is copied, since it may lie in a file. */
  Iterator<?> ofGroups(Group lefts, Group rights, boolean mayMatch) {
    if (type.padsLeft()) {
      Iterable<?> candidates = mayMatch ? rights : List.of();
      return of(lefts.onlyPass(), row -> candidates, rights);
    } else if (lefts.isEmpty()
        || (rights.isEmpty() && !type.padsRight() && type != JoinType.ANTI)) {
      return Collections.emptyIterator();
    }
    return of(lefts.onlyPass(), row -> rights, null);
  }

  /**
   * The rows that the streamed ones make with their candidates.
   *
   * @param wanted the candidates, if those that match no row are given too
   */
  Cursor of(
      Iterator<?> streamed,
      Function<@Nullable Object[], Iterable<?>> candidates,
      @Nullable Iterable<?> wanted) {
    return new Matches(Rows.of(streamed), candidates, wanted);
  }

  private final class Matches extends Cursor {
    private final Iterator<@Nullable Object[]> streamed;
    private final Function<@Nullable Object[], Iterable<?>> candidatesOf;
    private final @Nullable Iterable<?> wanted;
    private final @Nullable BitSet used;
    private Iterator<@Nullable Object[]> candidates = Collections.emptyIterator();
    private @Nullable Object row;
    private boolean matched;
    private boolean leftovers;
    private int position;

    Matches(
        Iterator<@Nullable Object[]> streamed,
        Function<@Nullable Object[], Iterable<?>> candidatesOf,
        @Nullable Iterable<?> wanted) {
      this.streamed = streamed;
      this.candidatesOf = candidatesOf;
      this.wanted = wanted;
      this.used = wanted == null ? null : new BitSet();
    }

    @Override
    protected Object advance() {
      while (row != null || nextRow()) {
        @Nullable Object[] current = (Object[]) Objects.requireNonNull(row);
        Object match = nextMatch(current);
        if (match != null && !type.givesOnlyLeft()) {
          return match;
        }
        row = null;
        if (type.givesOnlyLeft() && matched == (type == JoinType.SEMI)) {
          return current;
        } else if (!matched && (mirror ? type.padsLeft() : type.padsRight())) {
          return joined(current, new Object[mirror ? leftWidth : rightWidth]);
        }
      }
      return nextLeftover();
    }

    private boolean nextRow() {
      if (!streamed.hasNext()) {
        return false;
      }
      @Nullable Object[] next = streamed.next();
      row = next;
      candidates = Rows.of(candidatesOf.apply(next).iterator());
      matched = false;
      position = 0;
      return true;
    }

    private @Nullable Object nextMatch(@Nullable Object[] current) {
      while (candidates.hasNext()) {
        @Nullable Object[] both = joined(current, candidates.next());
        position++;
        if (condition == null || condition.holds(both)) {
          matched = true;
          if (used != null) {
            used.set(position);
          }
          return both;
        }
      }
      return null;
    }

    private Object nextLeftover() {
      if (wanted == null || used == null) {
        return END;
      } else if (!leftovers) {
        leftovers = true;
        candidates = Rows.of(wanted.iterator());
        position = 0;
      }
      while (candidates.hasNext()) {
        @Nullable Object[] candidate = candidates.next();
        if (!used.get(++position)) {
          return Rows.joined(new Object[leftWidth], candidate);
        }
      }
      return END;
    }

    private @Nullable Object[] joined(@Nullable Object[] own, @Nullable Object[] other) {
      return mirror ? Rows.joined(other, own) : Rows.joined(own, other);
    }
  }
}
