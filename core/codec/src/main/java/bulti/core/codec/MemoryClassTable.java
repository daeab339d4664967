package bulti.core.codec;

import bulti.core.bytes.DamagedDataException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The driver's table of class numbers. Safe for any thread. */
public final class MemoryClassTable implements ClassTable {
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  @Override
  public synchronized int idOf(String className) {
    Integer id = ids.get(className);
    if (id == null) {
      id = names.size();
      ids.put(className, id);
      names.add(className);
    }
    return id;
  }

  @Override
  public synchronized String nameOf(int id) {
    if (id < 0 || id >= names.size()) {
      throw new DamagedDataException("No class has the number " + id + ".");
    }
    return names.get(id);
  }
}
