package palestra;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one JSON document. */
final class JsonParser {
  private static final int MAX_DEPTH = 100;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String MEANINGS = "\"\\/\b\f\n\r\t";

  private final String source;
  private int index;

  JsonParser(String source) {
    this.source = source;
  }

  Object document() {
    try {
      Object value = value(0);
      skip(" \t\r\n");
      require(index == source.length());
      return value;
    } catch (IndexOutOfBoundsException | NumberFormatException e) {
      throw failure();
    }
  }

  private Object value(int depth) {
    require(depth <= MAX_DEPTH);
    if (accept("{")) {
      return restOfObject(depth);
    } else if (accept("[")) {
      return restOfArray(depth);
    } else if (accept("\"")) {
      return restOfString();
    } else if (accept("true")) {
      return true;
    } else if (accept("false")) {
      return false;
    } else if (accept("null")) {
      return null;
    }
    int first = index;
    skip("+-.0123456789eE");
    return number(Double.parseDouble(source.substring(first, index)));
  }

  /** Keeps a whole number whole. */
  private static Object number(double number) {
    if (number == (int) number) {
      return (int) number;
    } else if (number == (long) number) {
      return (long) number;
    }
    return number;
  }

  private Map<String, Object> restOfObject(int depth) {
    Map<String, Object> members = new LinkedHashMap<>();
    while (!accept("}")) {
      require((members.isEmpty() || accept(",")) && accept("\""));
      String key = restOfString();
      require(accept(":"));
      members.put(key, value(depth + 1));
    }
    return members;
  }

  private List<Object> restOfArray(int depth) {
    List<Object> items = new ArrayList<>();
    while (!accept("]")) {
      require(items.isEmpty() || accept(","));
      items.add(value(depth + 1));
    }
    return items;
  }

  private String restOfString() {
    StringBuilder text = new StringBuilder();
    for (char c = source.charAt(index++); c != '"'; c = source.charAt(index++)) {
      if (c != '\\') {
        text.append(c);
      } else if (source.charAt(index++) == 'u') {
        text.append((char) Integer.parseInt(source, index, index + 4, 16));
        index += 4;
      } else {
        text.append(MEANINGS.charAt(ESCAPES.indexOf(source.charAt(index - 1))));
      }
    }
    return text.toString();
  }

  private void skip(String characters) {
    while (index < source.length() && characters.indexOf(source.charAt(index)) >= 0) {
      index++;
    }
  }

  private boolean accept(String token) {
    skip(" \t\r\n");
    boolean found = source.startsWith(token, index);
    index += found ? token.length() : 0;
    return found;
  }

  private void require(boolean condition) {
    if (!condition) {
      throw failure();
    }
  }

  private PlainException failure() {
    return new PlainException("the referee's line is not JSON, at character " + index);
  }
}
