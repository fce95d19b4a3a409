package dev.assay.source.sheet;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** One XML file of a workbook, read as a stream. Names are local, whatever their prefix. */
final class XmlPart implements Closeable {
  private final InputStream in;
  private final XMLStreamReader xml;
  private int depth;

  XmlPart(ZipFile zip, String name) throws IOException {
    this(open(zip, name));
  }

  XmlPart(InputStream in) throws IOException {
    this.in = in;
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      xml = factory.createXMLStreamReader(in);
    } catch (XMLStreamException e) {
      in.close();
      throw damaged(e);
    }
  }

  /** Writers differ in the case of names, and in which way their slashes lean. */
  static Optional<? extends ZipEntry> entry(ZipFile zip, String name) {
    return zip.stream()
        .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(name))
        .findFirst();
  }

  static InputStream open(ZipFile zip, String name) throws IOException {
    return zip.getInputStream(
        entry(zip, name).orElseThrow(() -> new ZipException(name + " is missing")));
  }

  /** How many elements are open. */
  int depth() {
    return depth;
  }

  /** Moves to the next element inside the one at this depth, and says whether there was one. */
  boolean nextWithin(int parent) throws IOException {
    while (depth >= parent) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (event == XMLStreamConstants.END_DOCUMENT) {
        break;
      }
    }
    return false;
  }

  /** Moves to the next element of this name anywhere below, and says whether there was one. */
  boolean find(String name) throws IOException {
    while (nextWithin(0)) {
      if (is(name)) {
        return true;
      }
    }
    return false;
  }

  /** Moves to an element of this name, past so many others. */
  XmlPart at(String name, int passed) throws IOException {
    for (int i = 0; find(name) && i < passed; i++) {
      skip();
    }
    return this;
  }

  boolean is(String name) {
    return xml.getLocalName().equals(name);
  }

  String name() {
    return xml.getLocalName();
  }

  @Nullable String attribute(String name) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return null;
  }

  String attribute(String name, String otherwise) {
    return Objects.requireNonNullElse(attribute(name), otherwise);
  }

  int number(String name, int otherwise) {
    String text = attribute(name);
    return text == null || text.isBlank() ? otherwise : Integer.parseInt(text.strip());
  }

  /** Reads to the end of the current element, and gives all the text in it. */
  String text() throws IOException {
    return text(element -> "");
  }

  /** The same, with what {@code insert} gives for each element inside. */
  String text(Function<XmlPart, String> insert) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int own = depth; depth >= own; ) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT) {
        text.append(insert.apply(this));
      } else if (event != XMLStreamConstants.COMMENT && xml.hasText()) {
        text.append(xml.getText());
      }
    }
    return text.toString();
  }

  void skip() throws IOException {
    for (int own = depth; depth >= own; ) {
      advance();
    }
  }

  private int advance() throws IOException {
    try {
      int event = xml.hasNext() ? xml.next() : XMLStreamConstants.END_DOCUMENT;
      depth +=
          event == XMLStreamConstants.START_ELEMENT
              ? 1
              : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
      return event;
    } catch (XMLStreamException e) {
      throw damaged(e);
    }
  }

  private static ZipException damaged(XMLStreamException cause) {
    ZipException damaged = new ZipException(cause.getMessage());
    damaged.initCause(cause);
    return damaged;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
