package bulti.core.codec;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The forms that a process has needed so far, by class and by class number. */
final class Forms {
  private final NumberedClasses classes;
  private final FormChooser chooser;

  // Both are copied when they change, so a lookup takes no lock and calls no hashCode method.
  private volatile @Nullable Form[] byClass = new Form[64];
  private volatile @Nullable Form[] byNumber = new Form[0];
  private int known;

  Forms(NumberedClasses classes, FormChooser chooser) {
    this.classes = classes;
    this.chooser = chooser;
  }

  Form of(Class<?> type) {
    @Nullable Form[] table = byClass;
    Form form = table[System.identityHashCode(type) & (table.length - 1)];
    return form != null && form.type == type ? form : find(type);
  }

  Form numbered(int number) {
    @Nullable Form[] table = byNumber;
    Form form = number < table.length ? table[number] : null;
    return form != null ? form : learnNumber(number);
  }

  private Form find(Class<?> type) {
    @Nullable Form[] table = byClass;
    Form form = table[slotOf(type, table)];
    return form != null ? form : keep(chooser.choose(type));
  }

  private synchronized Form keep(Form form) {
    @Nullable Form[] table = new Form[Math.max(byClass.length, 8 * Integer.highestOneBit(++known))];
    table[slotOf(form.type, table)] = form;
    for (Form other : byClass) {
      if (other != null && other.type != form.type) {
        table[slotOf(other.type, table)] = other;
      }
    }
    byClass = table;
    return form;
  }

  private Form learnNumber(int number) {
    Class<?> type = classes.resolve(number, NumberedClasses.FORM);
    Form form = of(type).reading();
    if (form.number() != number) {
      throw NumberedClasses.otherVersion(type);
    }
    synchronized (this) {
      @Nullable Form[] table = Arrays.copyOf(byNumber, Math.max(byNumber.length, number + 1));
      table[number] = form;
      byNumber = table;
    }
    return form;
  }

  private static int slotOf(Class<?> type, @Nullable Form[] table) {
    int slot = System.identityHashCode(type) & (table.length - 1);
    for (Form form = table[slot]; form != null && form.type != type; form = table[slot]) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }
}
