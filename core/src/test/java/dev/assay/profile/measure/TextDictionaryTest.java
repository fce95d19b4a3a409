package dev.assay.profile.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextDictionaryTest {
  @Test
  void mergedDictionariesGiveEachTextOneCode() {
    Random draw = new Random(5);
    for (int round = 0; round < 30; round++) {
      int different = 1 + draw.nextInt(round < 27 ? 300 : 40_000);
      List<TextDictionary> parts =
          Stream.generate(TextDictionary::new).limit(1 + draw.nextInt(5)).toList();
      List<Map<String, Integer>> codes = new ArrayList<>();
      for (TextDictionary part : parts) {
        Map<String, Integer> own = new HashMap<>();
        for (int pick : draw.ints(draw.nextInt(different * 2), 0, different).toArray()) {
          String text = pick == 0 ? "" : "\0ж".repeat(pick % 9) + pick;
          int code = part.add(text.getBytes(UTF_8));
          assertThat(own.computeIfAbsent(text, key -> own.size())).isEqualTo(code);
        }
        codes.add(own);
      }
      TextDictionary all = parts.get(0);
      List<int[]> renamed = all.absorb(parts.subList(1, parts.size()));
      assertThat((long) all.size())
          .isEqualTo(codes.stream().flatMap(own -> own.keySet().stream()).distinct().count());
      for (int i = 1; i < parts.size(); i++) {
        int[] now = renamed.get(i - 1);
        codes.get(i).forEach((text, code) -> assertThat(all.text(now[code])).isEqualTo(text));
      }
    }
  }

  @Test
  void equalHashesProveNothing() {
    byte[] one = words(1, 0);
    // The second word undoes what the first has done to the hash.
    byte[] other = words(2, afterFirstWord(1) ^ afterFirstWord(2));
    assertThat(TextDictionary.keyOf(other, 0, 16)).isEqualTo(TextDictionary.keyOf(one, 0, 16));
    TextDictionary both = new TextDictionary();
    assertThat(List.of(both.add(one), both.add(other), both.add(one))).containsExactly(0, 1, 0);
    TextDictionary first = new TextDictionary();
    TextDictionary second = new TextDictionary();
    first.add(one);
    second.add(other);
    assertThat(first.absorb(List.of(second)).get(0)).containsExactly(1);
  }

  private static long afterFirstWord(long word) {
    long hash = (16 ^ word) * 0x9e3779b97f4a7c15L;
    return hash ^ hash >>> 29;
  }

  private static byte[] words(long first, long second) {
    return ByteBuffer.allocate(16)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(first)
        .putLong(second)
        .array();
  }
}
