package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.source.TextPart;

/** What Assay accepts as JSON, and its words for the rest. They quote no value. */
final class JsonSyntax {
  private static final int DEEPEST = 100;

  static final JsonFactory PARSERS =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(TextPart.LONGEST_LINE)
                  .build())
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private JsonSyntax() {}

  /** A fault that the parser lets pass. */
  static final class Fault extends JsonParseException {
    private static final long serialVersionUID = 1;

    Fault(JsonParser parser, String reason) {
      super(parser, reason);
    }
  }

  static String reason(JsonProcessingException failure) {
    if (failure instanceof Fault) {
      return failure.getOriginalMessage();
    }
    if (failure instanceof StreamConstraintsException) {
      return "it is past the limits of 100 levels, 8 MB a string or 1,000 digits a number";
    }
    if (failure instanceof JsonEOFException || failure.getLocation() == null) {
      return "it ends too soon";
    }
    return "something is missing or unexpected at character " + failure.getLocation().getColumnNr();
  }
}
