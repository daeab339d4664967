/** An executor's scratch folders, and the checksummed frames that its files hold. */
@NullMarked
package bulti.executor.disk;

import org.jspecify.annotations.NullMarked;
