package bulti.core.codec;

/** How a class that cannot be serialized as it is travels as other objects, in any format. */
interface Surrogate {
  /** The object's content, in objects that can be serialized. */
  Object describe(Object value);

  Object rebuild(Object description);
}
