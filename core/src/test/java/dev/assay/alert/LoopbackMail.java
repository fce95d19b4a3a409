package dev.assay.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An SMTP server that takes mail from one user. */
final class LoopbackMail implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
  private final List<String> envelope = new CopyOnWriteArrayList<>();
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final String credentials;

  LoopbackMail(String user, String password) throws IOException {
    credentials = "\0" + user + "\0" + password;
    new Thread(this::serve).start();
  }

  int port() {
    return server.getLocalPort();
  }

  List<String> envelope() {
    return envelope;
  }

  String message() {
    return String.join("\r\n", lines);
  }

  private void serve() {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        talk(
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8)),
            new PrintStream(client.getOutputStream(), true, UTF_8));
      } catch (IOException e) {
        // The client has hung up, or the test has ended.
      }
    }
  }

  private void talk(BufferedReader in, PrintStream out) throws IOException {
    out.print("220 ready\r\n");
    boolean known = false;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String answer = "250 ok";
      if (line.startsWith("EHLO")) {
        answer = "250-hello\r\n250 AUTH PLAIN";
      } else if (line.startsWith("AUTH PLAIN ")) {
        known =
            new String(Base64.getDecoder().decode(line.substring(11)), UTF_8).endsWith(credentials);
        answer = known ? "235 welcome" : "535 no";
      } else if (line.equals("QUIT")) {
        answer = "221 bye";
      } else if (!known) {
        answer = "530 log in first";
      } else if (line.equals("DATA")) {
        out.print("354 go on\r\n");
        in.lines().takeWhile(text -> !text.equals(".")).forEach(lines::add);
      } else {
        envelope.add(line);
      }
      out.print(answer + "\r\n");
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
