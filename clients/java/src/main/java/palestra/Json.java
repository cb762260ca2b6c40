package palestra;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Any JSON value. What is absent, null or of another type reads as zero or empty, as in protobuf.
 *
 * @param value a map, a collection, an array, a string, a character, an enum constant, a number, a
 *     boolean or null. When it comes from the referee, a whole number is an Integer, or a Long if
 *     it is too large for that.
 */
public record Json(Object value) {
  static Json parse(String source) {
    return new Json(new JsonParser(source).document());
  }

  /** Says whether the value is there, and is not null. */
  public boolean isPresent() {
    return value != null;
  }

  /** Returns a member of an object. */
  public Json get(String key) {
    return new Json(value instanceof Map<?, ?> map ? map.get(key) : null);
  }

  /** Returns an item of an array. */
  public Json get(int index) {
    boolean found = value instanceof List<?> && index >= 0 && index < size();
    return new Json(found ? ((List<?>) value).get(index) : null);
  }

  /** Returns the length of an array. */
  public int size() {
    return value instanceof List<?> list ? list.size() : 0;
  }

  /** Returns the text of a string. */
  public String text() {
    return value instanceof String text ? text : "";
  }

  /** Returns a number. */
  public double number() {
    return value instanceof Number number ? number.doubleValue() : 0;
  }

  /** Returns a number, without its fraction. */
  public int integer() {
    return (int) number();
  }

  /** Says whether the value is true. */
  public boolean isTrue() {
    return Boolean.TRUE.equals(value);
  }

  /** Returns the items of an array. */
  public List<Json> items() {
    return value instanceof List<?> list ? list.stream().map(Json::new).toList() : List.of();
  }

  /**
   * Returns the members of an object, each read by a function such as {@code Json::integer}.
   */
  public <T> Map<String, T> members(Function<Json, T> read) {
    Map<String, T> members = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, member) -> members.put(key.toString(), read.apply(new Json(member))));
    }
    return members;
  }

  /**
   * Returns the value as one line of JSON.
   *
   * @throws IllegalArgumentException if JSON cannot hold it
   */
  @Override
  public String toString() {
    if (value instanceof Map<?, ?> map) {
      StringJoiner json = new StringJoiner(",", "{", "}");
      map.forEach((key, member) -> json.add(quote(String.valueOf(key)) + ":" + new Json(member)));
      return json.toString();
    }
    if (value instanceof Iterable<?> items) {
      StringJoiner json = new StringJoiner(",", "[", "]");
      items.forEach(item -> json.add(new Json(item).toString()));
      return json.toString();
    }
    if (value != null && value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); i++) {
        items.add(Array.get(value, i));
      }
      return new Json(items).toString();
    }
    if (value instanceof CharSequence || value instanceof Character || value instanceof Enum<?>) {
      return quote(value.toString());
    }
    boolean isNumber = value instanceof Number && Double.isFinite(number());
    if (isNumber || value == null || value instanceof Boolean || value instanceof Json) {
      return String.valueOf(value);
    }
    throw new IllegalArgumentException(
        "JSON cannot hold " + value + ": use maps, lists, strings, numbers and booleans");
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
