package dev.assay.model;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import dev.assay.suggest.LanguageModel;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The model that the environment names. A key alone never turns one on. */
public final class Models {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private static final int LONGEST_REASON = 1000;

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
    return Optional.of(new ServedModel(name, url, key));
  }

  /** Some models refuse any temperature but their own, so none is sent. */
  private static final class ServedModel implements LanguageModel {
    private final String name;
    private final String url;
    private final String key;

    ServedModel(String name, String url, String key) {
      this.name = name;
      this.url = url;
      this.key = key;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public String answer(String prompt) {
      try {
        return requireNonNullElse(client().chat(prompt), "");
      } catch (RuntimeException e) {
        throw new AssayException("The model " + name + " did not answer" + reason(e), e);
      }
    }

    private ChatModel client() {
      return url.isEmpty()
          ? GoogleAiGeminiChatModel.builder()
              .modelName(name)
              .apiKey(key)
              .timeout(TIMEOUT)
              .maxRetries(1)
              .build()
          : OpenAiChatModel.builder()
              .baseUrl(url)
              .modelName(name)
              .apiKey(key.isEmpty() ? "none" : key)
              .timeout(TIMEOUT)
              .maxRetries(1)
              .build();
    }

    /** The server's own status and words, if it could be reached. */
    private String reason(RuntimeException failure) {
      Throwable cause = failure;
      while (!(cause instanceof HttpException) && cause.getCause() != null) {
        cause = cause.getCause();
      }
      String words =
          requireNonNullElse(cause.getMessage(), "no connection").replaceAll("\\s+", " ");
      String shown = key.isEmpty() ? words : words.replace(key, "…");
      String brief = shown.substring(0, Math.min(LONGEST_REASON, shown.length()));
      return cause instanceof HttpException refusal
          ? ". Its server said, with status " + refusal.statusCode() + ": " + brief
          : ": " + brief + ". Check ASSAY_MODEL_URL, and that its server runs.";
    }
  }
}
