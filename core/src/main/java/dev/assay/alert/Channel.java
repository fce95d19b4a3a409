package dev.assay.alert;

import dev.assay.session.Parameters;
import dev.assay.yaml.YamlNode;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * One entry of {@code notify}. Its texts are as they were written, and the environment is read only
 * when an alert may be sent.
 *
 * @param address a URL, or for email one or more addresses
 * @param smtp for email, the server's URL
 */
public record Channel(Service service, String address, String smtp, Optional<String> from) {
  private static final String DEFAULT_SMTP = "${env.ASSAY_SMTP_URL}";

  public static Channel webhook(URI address) {
    // A schedule's own address is not a template.
    String literal = address.toString().replace("${", "$${");
    return new Channel(Service.WEBHOOK, literal, DEFAULT_SMTP, Optional.empty());
  }

  /** The channels of a recipe or checks file. */
  public static List<Channel> listIn(YamlNode root) {
    List<YamlNode> entries =
        root.find("notify")
            .filter(node -> !node.isNull())
            .map(YamlNode::oneOrMore)
            .orElse(List.of());
    return entries.stream().map(Channel::read).toList();
  }

  private static Channel read(YamlNode node) {
    List<String> keys = Stream.of(Service.values()).map(Service::key).toList();
    node.allowKeys(node.has("email") ? List.of("email", "smtp", "from") : keys);
    YamlNode.Entry entry = node.oneOf(keys);
    Service service = Service.values()[keys.indexOf(entry.key())];
    String address =
        service == Service.EMAIL ? String.join(", ", entry.value().texts()) : entry.value().text();
    if (!address.contains("${") && service != Service.EMAIL) {
      entry.value().placing(() -> HttpSender.url(address));
    } else if (!address.contains("${") && !address.contains("@")) {
      throw entry.value().error("'email' takes an address, such as data@example.org.");
    }
    return new Channel(
        service,
        address,
        node.find("smtp").map(YamlNode::text).orElse(DEFAULT_SMTP),
        node.find("from").map(YamlNode::text));
  }

  /** Tells it from the file's other channels, and gives no address away. */
  String key() {
    return service.key() + " " + UUID.nameUUIDFromBytes(address.getBytes(StandardCharsets.UTF_8));
  }

  /** Reads the environment, and so finds a missing secret before an alert depends on it. */
  Sender open(Parameters parameters) {
    String to = parameters.expand(address);
    return service == Service.EMAIL
        ? new EmailSender(parameters.expand(smtp), from.map(parameters::expand), to)
        : new HttpSender(service, HttpSender.url(to));
  }
}
