package bulti.core.transport;

import bulti.core.message.RecordData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One method of a port: its number on the wire, and the forms of its arguments and result. */
final class RpcMethod {
  /** How the caller learns the result. */
  enum Reply {
    NONE,
    FUTURE,
    AWAITED
  }

  private static final ClassValue<Map<Method, RpcMethod>> OF_PORT =
      new ClassValue<>() {
        @Override
        protected Map<Method, RpcMethod> computeValue(Class<?> port) {
          Map<Method, RpcMethod> procedures = new HashMap<>();
          for (Method method : port.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers())) {
              procedures.put(method, new RpcMethod(port, method));
            }
          }
          return procedures;
        }
      };

  private final Method method;
  private final int number;
  private final Reply reply;
  private final boolean givesBytes;
  private final boolean givesRecords;
  private final List<WireFormat> parameters = new ArrayList<>();

  /** Null where the result says nothing but that the call is done. */
  private final @Nullable WireFormat result;

  private RpcMethod(Class<?> port, Method method) {
    this.method = method;
    method.setAccessible(true);
    number =
        (port.getName() + method.getName() + Arrays.toString(method.getParameterTypes()))
            .hashCode();
    for (Type parameter : method.getGenericParameterTypes()) {
      parameters.add(WireFormat.of(parameter));
    }
    Type returned = method.getGenericReturnType();
    if (method.getReturnType() == CompletableFuture.class) {
      reply = Reply.FUTURE;
      returned = ((ParameterizedType) returned).getActualTypeArguments()[0];
    } else {
      reply = returned == void.class ? Reply.NONE : Reply.AWAITED;
    }
    boolean empty =
        returned == void.class || returned == Void.class || returned instanceof WildcardType;
    givesBytes = holdsBytes(returned);
    givesRecords = method.isAnnotationPresent(RecordData.class);
    result = empty ? null : WireFormat.of(returned);
  }

  private static boolean holdsBytes(Type type) {
    return type == byte[].class
        || (type instanceof ParameterizedType list && holdsBytes(list.getActualTypeArguments()[0]));
  }

  static Map<Method, RpcMethod> of(Class<?> port) {
    return OF_PORT.get(port);
  }

  int number() {
    return number;
  }

  Reply reply() {
    return reply;
  }

  boolean givesBytes() {
    return givesBytes;
  }

  boolean givesRecords() {
    return givesRecords;
  }

  void writeArguments(@Nullable Object[] arguments, MessageOutput out) {
    for (int i = 0; i < parameters.size(); i++) {
      parameters.get(i).write(arguments[i], out);
    }
  }

  @Nullable Object[] readArguments(MessageInput in) {
    @Nullable Object[] arguments = new Object[parameters.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = parameters.get(i).read(in);
    }
    in.requireEnd();
    return arguments;
  }

  void writeResult(@Nullable Object value, MessageOutput out) {
    if (result != null) {
      result.write(value, out);
    }
  }

  @Nullable Object readResult(MessageInput in) {
    Object value = result == null ? null : result.read(in);
    in.requireEnd();
    return value;
  }

  /** Calls the method. Whatever it gives or throws is in the future. */
  CompletableFuture<?> invoke(Object target, @Nullable Object[] arguments) {
    try {
      Object value = method.invoke(target, arguments);
      return reply == Reply.FUTURE
          ? (CompletableFuture<?>) Objects.requireNonNull(value)
          : CompletableFuture.completedFuture(value);
    } catch (InvocationTargetException e) {
      return CompletableFuture.failedFuture(Objects.requireNonNull(e.getCause()));
    } catch (IllegalAccessException | RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** The failure in a shape that this method may throw. */
  Throwable throwable(Throwable failure) {
    if (failure instanceof RuntimeException
        || Arrays.stream(method.getExceptionTypes())
            .anyMatch(declared -> declared.isInstance(failure))) {
      return failure;
    }
    return new UncheckedIOException(
        failure.getMessage(), failure instanceof IOException io ? io : new IOException(failure));
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
