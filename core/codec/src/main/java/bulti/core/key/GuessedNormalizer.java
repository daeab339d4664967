package bulti.core.key;

import bulti.core.bytes.ByteOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A guess at how a comparator orders: by one {@linkplain KeyFeature feature} of the keys, then by
 * another, and so on. It holds for the sample that it was learned from. For other keys it may be
 * wrong or leave ties, so the comparator must check whatever is sorted by it.
 */
public final class GuessedNormalizer implements KeyNormalizer {
  /** A feature that orders fewer neighbours than this may do so by chance. */
  private static final int LEAST_EVIDENCE = 8;

  /** Where a term puts the keys that lack its feature. */
  private enum Missing {
    UNSEEN,
    FIRST,
    LAST
  }

  private final Term[] terms;

  private GuessedNormalizer(List<Term> terms) {
    this.terms = terms.toArray(new Term[0]);
  }

  /** Sorts the sample and learns from it. Null if no guess tells most of its keys apart. */
  public static @Nullable KeyNormalizer learn(
      List<@Nullable Object> sample, Comparator<@Nullable Object> order) {
    sample.sort(order);
    // Bit i is about the keys at i and i + 1.
    BitSet unequal = new BitSet();
    for (int i = 0; i + 1 < sample.size(); i++) {
      unequal.set(i, order.compare(sample.get(i), sample.get(i + 1)) != 0);
    }
    List<Candidate> candidates = new ArrayList<>();
    for (KeyFeature feature : KeyFeature.of(sample)) {
      addCandidates(feature, sample, unequal, candidates);
    }
    List<Term> terms = new ArrayList<>();
    BitSet open = new BitSet();
    open.set(0, sample.size());
    BitSet unexplained = (BitSet) unequal.clone();
    while (terms.isEmpty() || unexplained.cardinality() >= LEAST_EVIDENCE) {
      Candidate next = coarsest(candidates, open);
      if (next == null) {
        break;
      }
      terms.add(next.term);
      open.andNot(next.right);
      unexplained.andNot(next.right);
    }
    // A few dozen ranges already spare the comparator its cache misses.
    int left = unexplained.cardinality();
    boolean useful = left < LEAST_EVIDENCE || unequal.cardinality() - left >= sample.size() / 16;
    return useful && !terms.isEmpty() ? new GuessedNormalizer(terms) : null;
  }

  @Override
  public void write(@Nullable Object key, ByteOutput out) {
    for (Term term : terms) {
      term.write(key, out);
    }
  }

  /**
   * Of the candidates that put no open neighbours in the wrong order, the one that parts the
   * fewest. If the day and the time both fit, the comparator may look at the day first.
   */
  private static @Nullable Candidate coarsest(List<Candidate> candidates, BitSet open) {
    Candidate best = null;
    int fewest = Integer.MAX_VALUE;
    for (Candidate candidate : candidates) {
      if (!candidate.wrong.intersects(open)) {
        BitSet parted = (BitSet) open.clone();
        parted.and(candidate.right);
        if (!parted.isEmpty() && parted.cardinality() < fewest) {
          best = candidate;
          fewest = parted.cardinality();
        }
      }
    }
    return best;
  }

  private static void addCandidates(
      KeyFeature feature, List<?> sorted, BitSet unequal, List<Candidate> candidates) {
    ByteOutput out = new ByteOutput(64);
    int[] steps = new int[sorted.size()];
    BitSet lacking = new BitSet();
    byte[] previous = {};
    for (int i = 0; i < steps.length; i++) {
      out.clear();
      lacking.set(i, !feature.tryWrite(sorted.get(i), out));
      byte[] bytes = out.toArray();
      steps[i] = Arrays.compareUnsigned(bytes, previous);
      previous = bytes;
    }
    for (Missing missing :
        lacking.isEmpty() ? List.of(Missing.UNSEEN) : List.of(Missing.FIRST, Missing.LAST)) {
      for (boolean descending : List.of(false, true)) {
        Candidate candidate =
            new Candidate(new Term(feature, descending, missing), new BitSet(), new BitSet());
        for (int i = 1; i < steps.length; i++) {
          // No bytes sort first, so a step to or from a lacking key is that of Missing.FIRST.
          boolean eitherLacks = lacking.get(i - 1) || lacking.get(i);
          boolean turned = eitherLacks ? missing == Missing.LAST : descending;
          if (steps[i] != 0) {
            boolean right = (steps[i] > 0) != turned && unequal.get(i - 1);
            (right ? candidate.right : candidate.wrong).set(i - 1);
          }
        }
        candidates.add(candidate);
      }
    }
  }

  /** A term, with the neighbours that it parts as the comparator does, and otherwise. */
  private record Candidate(Term term, BitSet right, BitSet wrong) {}

  private record Term(KeyFeature feature, boolean descending, Missing missing) {
    void write(@Nullable Object key, ByteOutput out) {
      if (missing != Missing.UNSEEN) {
        out.writeByte(1);
      }
      int start = out.size();
      if (feature.tryWrite(key, out)) {
        if (descending) {
          OrderedBytes.reverseFrom(start, out);
        }
      } else if (missing == Missing.UNSEEN) {
        throw new IllegalArgumentException("The key lacks a feature that all of the sample had");
      } else {
        out.array()[start - 1] = (byte) (missing == Missing.FIRST ? 0 : 2);
      }
    }
  }
}
