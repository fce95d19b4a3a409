package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * Passes one connection on to a port of loopback, and cuts it in place of the server's nth answer,
 * or of its answer to COMMIT if that is sooner.
 */
final class CuttingProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final AtomicInteger turnsLeft;
  private volatile boolean asked;

  CuttingProxy(int serverPort, int answers) throws IOException {
    turnsLeft = new AtomicInteger(answers);
    new Thread(() -> serve(serverPort)).start();
  }

  int port() {
    return listener.getLocalPort();
  }

  private void serve(int serverPort) {
    try (listener;
        Socket client = listener.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      new Thread(() -> pass(client, server, this::noteRequest)).start();
      pass(server, client, answer -> mayAnswer());
    } catch (IOException e) {
      // The proxy was closed.
    }
  }

  private boolean noteRequest(String request) {
    if (request.matches("(?s).*COMMIT(?!TED).*")) {
      turnsLeft.set(0);
    }
    asked = true;
    return true;
  }

  private boolean mayAnswer() {
    boolean newTurn = asked;
    asked = false;
    return !newTurn || turnsLeft.decrementAndGet() > 0;
  }

  private static void pass(Socket from, Socket to, Predicate<String> goesOn) {
    byte[] buffer = new byte[1 << 16];
    try (to) {
      for (int length = from.getInputStream().read(buffer);
          length > 0 && goesOn.test(new String(buffer, 0, length, UTF_8));
          length = from.getInputStream().read(buffer)) {
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException e) {
      // The other direction has ended.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
