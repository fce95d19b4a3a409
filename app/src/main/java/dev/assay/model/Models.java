package dev.assay.model;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import dev.assay.suggest.LanguageModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The model that the environment names. A key alone never turns one on. */
public final class Models {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private Models() {}

  /**
   * From ASSAY_MODEL, ASSAY_MODEL_URL (an OpenAI-compatible server; without it, Gemini) and
   * ASSAY_MODEL_KEY.
   */
  public static Optional<LanguageModel> of(Map<String, String> environment) {
    String name = environment.getOrDefault("ASSAY_MODEL", "");
    String url = environment.getOrDefault("ASSAY_MODEL_URL", "");
    String key = environment.getOrDefault("ASSAY_MODEL_KEY", "");
    if (name.isEmpty() && url.isEmpty()) {
      return Optional.empty();
    }
    if (name.isEmpty() || (url.isEmpty() ? key.isEmpty() : !url.matches("https?://\\S+"))) {
      throw new AssayException(
          "A model needs ASSAY_MODEL, and either ASSAY_MODEL_URL (such as http://localhost:11434/v1) or, for Gemini, ASSAY_MODEL_KEY.");
    }
    return Optional.of(
        new LanguageModel() {
          @Override
          public String name() {
            return name;
          }

          @Override
          public String answer(String prompt) {
            ChatModel model =
                url.isEmpty()
                    ? GoogleAiGeminiChatModel.builder()
                        .modelName(name)
                        .apiKey(key)
                        .temperature(0.0)
                        .timeout(TIMEOUT)
                        .maxRetries(1)
                        .build()
                    : OpenAiChatModel.builder()
                        .baseUrl(url)
                        .modelName(name)
                        .apiKey(key.isEmpty() ? "none" : key)
                        .temperature(0.0)
                        .timeout(TIMEOUT)
                        .maxRetries(1)
                        .build();
            try {
              return requireNonNullElse(model.chat(prompt), "");
            } catch (RuntimeException e) {
              String reason =
                  String.valueOf(e.getMessage())
                      .replace(key.isEmpty() ? "\0" : key, "…")
                      .replaceAll("\\s+", " ");
              throw new AssayException(
                  "The model "
                      + name
                      + " did not answer: "
                      + reason.substring(0, Math.min(300, reason.length()))
                      + ". Check ASSAY_MODEL_URL and ASSAY_MODEL_KEY.",
                  e);
            }
          }
        });
  }
}
