package bulti.core.key;

/** An API's optional value, whose one field holds it or null. As a key it counts by that field. */
public interface OptionalKey {}
