/** Reads the fields of any object, the JDK's included, without a JVM flag. */
@NullMarked
package bulti.core.reflect;

import org.jspecify.annotations.NullMarked;
