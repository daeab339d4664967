package bulti.core.task;

import java.io.Serializable;

/** Lets an API tie its static holders to the running task. Executors get it when they register. */
public interface TaskBinder extends Serializable {
  /** Called on the task's thread before its functions are deserialized. */
  void bind(TaskScope scope);

  /** Called on the same thread after the task's completion actions. */
  void unbind();
}
