package dev.clove.imaging.parse;

import dev.clove.imaging.Graph;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/**
 * GEGL's XML. Each node takes the sibling after it as its input, and its children as {@code aux}. A
 * node is {@code <node operation="gegl:crop">} or {@code <gegl:crop>}, with properties as
 * attributes or as {@code <param name="x">} elements. {@code <clone ref="a">} is the node with
 * {@code id="a"}.
 */
public final class Xml extends DefaultHandler {
  private static final Set<String> NOT_PROPERTIES =
      Set.of("operation", "class", "id", "name", "opi");

  /**
   * An open element. A {@code <gegl>} or {@code <params>} has no node, and passes on its children.
   */
  private record Element(@Nullable Draft node, List<Draft> children, @Nullable String id) {}

  private final Path file;
  private final Map<String, Draft> ids = new HashMap<>();
  private final Deque<Element> open = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private Locator locator = new LocatorImpl();
  private String parameter = "";

  private Xml(Path file) {
    this.file = file;
  }

  public static Graph read(Path file) throws IOException {
    var reader = new Xml(file);
    var document = new Element(null, new ArrayList<>(), null);
    reader.open.push(document);
    try (InputStream in = Files.newInputStream(file)) {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.parse(in, reader);
    } catch (SAXParseException malformed) {
      throw new IllegalArgumentException(
          file + ":" + malformed.getLineNumber() + ": " + malformed.getMessage(), malformed);
    } catch (SAXException | ParserConfigurationException unsupported) {
      throw new IllegalArgumentException(file + ": " + unsupported.getMessage(), unsupported);
    }
    if (document.children().isEmpty()) {
      throw new IllegalArgumentException(file + ": the graph has no nodes");
    }
    return link(document.children()).build(reader.ids);
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = locator;
  }

  @Override
  public InputSource resolveEntity(String publicId, String systemId) throws SAXException {
    throw new SAXParseException("a graph may not load an external entity", locator);
  }

  @Override
  public void startElement(String uri, String localName, String name, Attributes attributes)
      throws SAXException {
    text.setLength(0);
    String place = file + ":" + locator.getLineNumber() + ": ";
    String operation =
        Optional.ofNullable(attributes.getValue("operation")).orElse(attributes.getValue("class"));
    Draft node =
        switch (name) {
          case "gegl", "image", "params" -> null;
          case "param" -> {
            parameter = required(attributes, name, "name");
            yield null;
          }
          case "clone" -> Draft.reference(place, required(attributes, name, "ref"));
          case "node" -> operation == null ? null : Draft.operation(place, operation);
          default -> Draft.operation(place, name);
        };
    for (int i = 0; node != null && node.isOperation() && i < attributes.getLength(); i++) {
      String key = attributes.getQName(i);
      if (!NOT_PROPERTIES.contains(key) && !key.startsWith("xmlns")) {
        set(node, key, attributes.getValue(i));
      }
    }
    open.push(new Element(node, new ArrayList<>(), attributes.getValue("id")));
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    text.append(characters, start, length);
  }

  @Override
  public void endElement(String uri, String localName, String name) throws SAXException {
    Element element = open.pop();
    List<Draft> result = element.children();
    if (name.equals("param")) {
      Draft owner =
          open.stream()
              .flatMap(each -> Stream.ofNullable(each.node()))
              .findFirst()
              .orElseThrow(() -> new SAXParseException("a <param> lies outside any node", locator));
      set(owner, parameter, text.toString().strip());
    } else if (element.node() != null) {
      element.node().aux = result.isEmpty() ? null : link(result);
      result = List.of(element.node());
    }
    if (element.id() != null
        && !result.isEmpty()
        && ids.put(element.id(), result.getFirst()) != null) {
      throw new SAXParseException("two nodes have the id '" + element.id() + "'", locator);
    }
    open.getFirst().children().addAll(result);
  }

  private void set(Draft node, String key, String value) {
    // GEGL saves the address that a load did not use, too.
    if (!(key.equals("uri") && value.isEmpty())) {
      node.properties.put(key, key.equals("path") ? file.resolveSibling(value).toString() : value);
    }
  }

  private String required(Attributes attributes, String element, String name) throws SAXException {
    String value = attributes.getValue(name);
    if (value == null) {
      throw new SAXParseException("a <" + element + "> needs a " + name, locator);
    }
    return value;
  }

  private static Draft link(List<Draft> siblings) {
    for (int i = 1; i < siblings.size(); i++) {
      siblings.get(i - 1).input = siblings.get(i);
    }
    return siblings.getFirst();
  }
}
