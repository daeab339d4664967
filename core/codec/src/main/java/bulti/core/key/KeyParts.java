package bulti.core.key;

import java.util.Collection;

/**
 * What a key's equality is made of. Equal keys are of one kind and have equal values, where numbers
 * of different classes may count as equal.
 *
 * @param ordered whether the order of the values counts
 */
public record KeyParts(String kind, Collection<?> values, boolean ordered) {}
