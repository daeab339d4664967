package org.apache.spark.launcher;

import java.io.Closeable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.Socket;
import org.apache.spark.launcher.LauncherProtocol.Message;
import org.jspecify.annotations.Nullable;

/** One end of the connection between a launcher and an application. */
final class MessageChannel implements Closeable {
  static final String PORT_VARIABLE = "_SPARK_LAUNCHER_PORT";
  static final String SECRET_VARIABLE = "_SPARK_LAUNCHER_SECRET";

  /** The secret itself arrives serialized, so nothing but the protocol may be deserialized. */
  private static final ObjectInputFilter ONLY_MESSAGES =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=8;maxbytes=1048576;org.apache.spark.launcher.LauncherProtocol$*;"
              + "org.apache.spark.launcher.SparkAppHandle$State;java.lang.Enum;!*");

  private final Socket socket;
  private final ObjectOutputStream out;
  private @Nullable ObjectInputStream in;

  MessageChannel(Socket socket) throws IOException {
    this.socket = socket;
    this.out = new ObjectOutputStream(socket.getOutputStream());
  }

  synchronized void send(Message message) throws IOException {
    out.writeObject(message);
    out.flush();
  }

  /** Waits for the next message. One thread at a time may call it. */
  Message receive() throws IOException {
    if (in == null) {
      in = new ObjectInputStream(socket.getInputStream());
      in.setObjectInputFilter(ONLY_MESSAGES);
    }
    try {
      if (in.readObject() instanceof Message message) {
        return message;
      }
      throw new InvalidObjectException("The peer sent something that is no launcher's message");
    } catch (ClassNotFoundException e) {
      throw new InvalidObjectException("The peer sent an unknown message: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Every message was flushed as it was sent.
    }
  }
}
