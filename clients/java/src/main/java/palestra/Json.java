package palestra;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Any JSON value, made of maps, lists, strings, numbers and booleans. What is absent or null reads
 * as zero or empty, as in protobuf.
 */
record Json(Object value) {
  static Json parse(String source) {
    return new Json(new JsonParser(source).document());
  }

  boolean isPresent() {
    return value != null;
  }

  Json get(String key) {
    return new Json(value instanceof Map<?, ?> map ? map.get(key) : null);
  }

  String text() {
    return value instanceof String text ? text : "";
  }

  double number() {
    return value instanceof Number number ? number.doubleValue() : 0;
  }

  int integer() {
    return (int) number();
  }

  boolean isTrue() {
    return Boolean.TRUE.equals(value);
  }

  List<Json> items() {
    return value instanceof List<?> list ? list.stream().map(Json::new).toList() : List.of();
  }

  <T> Map<String, T> members(Function<Json, T> read) {
    Map<String, T> members = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, member) -> members.put(key.toString(), read.apply(new Json(member))));
    }
    return members;
  }

  /** Returns the value as one line of JSON. */
  @Override
  public String toString() {
    if (value instanceof Map<?, ?> map) {
      StringJoiner json = new StringJoiner(",", "{", "}");
      map.forEach((key, member) -> json.add(new Json(key) + ":" + new Json(member)));
      return json.toString();
    }
    if (value instanceof List<?> list) {
      StringJoiner json = new StringJoiner(",", "[", "]");
      list.forEach(item -> json.add(new Json(item).toString()));
      return json.toString();
    }
    return value instanceof String text ? quote(text) : String.valueOf(value);
  }

  private static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c == '"' || c == '\\') {
        json.append('\\').append(c);
      } else if (c < ' ') {
        json.append(String.format("\\u%04x", (int) c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
