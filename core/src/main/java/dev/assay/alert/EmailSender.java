package dev.assay.alert;

import dev.assay.error.AssayException;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.URLName;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Sends an alert as plain text, through the SMTP server that a URL names. */
final class EmailSender implements Sender {
  private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "::1");

  private final URLName server;
  private final InternetAddress[] to;
  private final InternetAddress from;

  /** Without {@code from}, the mail comes from the server's user, or else its first recipient. */
  EmailSender(String smtp, Optional<String> from, String to) {
    server = new URLName(smtp.strip());
    if (!Set.of("smtp", "smtps").contains(String.valueOf(server.getProtocol()))
        || server.getHost() == null
        || server.getHost().isEmpty()) {
      throw new AssayException(
          "The mail server must be written as smtp://user:password@host:587, or with smtps.");
    }
    Optional<String> user =
        Optional.ofNullable(server.getUsername()).filter(name -> name.contains("@"));
    try {
      this.to = InternetAddress.parse(to, true);
      this.from = InternetAddress.parse(from.or(() -> user).orElse(to), true)[0];
    } catch (AddressException e) {
      throw new AssayException("An email address is not valid: " + e.getMessage() + ".", e);
    }
  }

  @Override
  public Optional<Refusal> send(Alert alert) {
    Session session = Session.getInstance(settings());
    try (Transport transport = session.getTransport(server.getProtocol())) {
      MimeMessage message = new MimeMessage(session);
      message.setFrom(from);
      message.setRecipients(Message.RecipientType.TO, to);
      message.setSubject(alert.title().replaceAll("\\p{Cntrl}", " "), "UTF-8");
      message.setText(String.join("\n", alert.body()) + "\n", "UTF-8");
      transport.connect(
          server.getHost(), server.getPort(), server.getUsername(), server.getPassword());
      transport.sendMessage(message, to);
      return Optional.empty();
    } catch (AuthenticationFailedException e) {
      return Refusal.of("the mail server refused the user or password", false);
    } catch (SMTPSendFailedException e) {
      return Refusal.of("the mail server answered " + e.getReturnCode(), e.getReturnCode() < 500);
    } catch (SendFailedException e) {
      boolean forGood = e.getInvalidAddresses() != null && e.getInvalidAddresses().length > 0;
      return Refusal.of("the mail server refused an address", !forGood);
    } catch (MessagingException e) {
      return Refusal.of(
          "the mail server could not be reached, or offers no encryption for the password", true);
    }
  }

  private Properties settings() {
    Properties settings = new Properties();
    // With these given, the library does not look up this machine's name.
    settings.setProperty("mail.from", from.getAddress());
    String prefix = "mail." + server.getProtocol() + ".";
    settings.setProperty(prefix + "localhost", "localhost");
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      settings.setProperty(prefix + timeout, String.valueOf(TIMEOUT.toMillis()));
    }
    // A password never crosses a network in the clear.
    boolean exposed = server.getUsername() != null && !THIS_MACHINE.contains(server.getHost());
    settings.setProperty(prefix + "starttls.enable", "true");
    settings.setProperty(
        prefix + "starttls.required",
        String.valueOf(exposed && server.getProtocol().equals("smtp")));
    settings.setProperty(prefix + "ssl.checkserveridentity", "true");
    return settings;
  }
}
