package bulti.sql.files.json;

import bulti.sql.files.format.FormatOptions;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** What counts as JSON under a set of options. */
final class JsonSyntax implements Serializable {
  /** Types are walked by recursion, here and in every later step. */
  static final int DEEPEST = 128;

  private static final long serialVersionUID = 1;
  private static final int LONGEST_NUMBER = 1000;
  private static final Map<String, JsonReadFeature> OPTIONS =
      Map.of(
          "allowComments", JsonReadFeature.ALLOW_JAVA_COMMENTS,
          "allowUnquotedFieldNames", JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
          "allowSingleQuotes", JsonReadFeature.ALLOW_SINGLE_QUOTES,
          "allowNumericLeadingZeros", JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
          "allowNonNumericNumbers", JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
          "allowBackslashEscapingAnyCharacter",
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
          "allowUnquotedControlChars", JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);

  private final Set<JsonReadFeature> allowed = EnumSet.noneOf(JsonReadFeature.class);

  JsonSyntax(FormatOptions options) {
    OPTIONS.forEach(
        (name, feature) -> {
          boolean byDefault =
              feature == JsonReadFeature.ALLOW_SINGLE_QUOTES
                  || feature == JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS;
          if (options.flag(name, byDefault)) {
            allowed.add(feature);
          }
        });
  }

  JsonFactory newFactory() {
    JsonFactoryBuilder builder =
        new JsonFactoryBuilder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxNumberLength(LONGEST_NUMBER)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build());
    allowed.forEach(builder::enable);
    return builder.build();
  }
}
