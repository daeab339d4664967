/** The most used part of Spark's {@code /api/v1}, with its names and shapes. */
@NullMarked
package bulti.ui.rest;

import org.jspecify.annotations.NullMarked;
