// As much of JSON as the protocol needs.
#pragma once

#include <cstddef>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace palestra::detail {

// The referee sent something that this agent cannot answer.
struct ProtocolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Any JSON value. What is absent or null reads as zero or empty, as in protobuf.
struct Json {
  bool present = false;
  std::string key;          // within an object
  std::string text;         // of a string
  double number = 0;        // true is 1
  std::vector<Json> items;  // of an array or an object

  static Json parse(std::string_view source);

  int integer() const { return static_cast<int>(number); }

  const Json& operator[](std::string_view name) const {
    static const Json absent;
    for (const Json& item : items) {
      if (item.key == name) return item;
    }
    return absent;
  }
};

class JsonParser {
 public:
  explicit JsonParser(std::string_view source) : rest_(source) {}

  Json document() {
    Json json = value(0);
    skip_space();
    if (!rest_.empty()) fail();
    return json;
  }

 private:
  static constexpr int max_depth = 100;

  Json value(int depth) {
    if (depth > max_depth) fail();
    Json json;
    if (accept("null")) return json;
    json.present = true;
    if (accept("{")) {
      read_items(json, "}", depth);
    } else if (accept("[")) {
      read_items(json, "]", depth);
    } else if (accept("\"")) {
      json.text = rest_of_string();
    } else if (accept("true")) {
      json.number = 1;
    } else if (!accept("false")) {
      json.number = number();
    }
    return json;
  }

  void read_items(Json& json, std::string_view closer, int depth) {
    if (accept(closer)) return;
    do {
      std::string key;
      if (closer == "}") {
        expect("\"");
        key = rest_of_string();
        expect(":");
      }
      json.items.push_back(value(depth + 1));
      json.items.back().key = key;
    } while (accept(","));
    expect(closer);
  }

  double number() {
    std::istringstream digits{std::string(take(rest_.find_first_not_of("+-.0123456789eE")))};
    digits.imbue(std::locale::classic());  // the agent may have set one with a decimal comma
    double result = 0;
    if (!(digits >> result) || !digits.eof()) fail();
    return result;
  }

  std::string rest_of_string() {
    constexpr std::string_view escapes = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    std::string text;
    for (char c = next(); c != '"'; c = next()) {
      if (c != '\\') {
        text += c;
      } else if (c = next(); c == 'u') {
        append_utf8(text, code_point());
      } else if (escapes.find(c) != std::string_view::npos) {
        text += meanings[escapes.find(c)];
      } else {
        fail();
      }
    }
    return text;
  }

  unsigned long code_point() {
    const unsigned long first = four_hex_digits();
    if (first < 0xD800 || first >= 0xDC00) return first;
    expect("\\u");
    return 0x10000 + ((first & 0x3FF) << 10) + (four_hex_digits() & 0x3FF);
  }

  unsigned long four_hex_digits() {
    const std::string digits(take(4));
    if (digits.size() < 4 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) fail();
    return std::stoul(digits, nullptr, 16);
  }

  static void append_utf8(std::string& text, unsigned long code) {
    const int more = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    const unsigned long lead = more == 0 ? 0 : 0xFF80 >> more;
    text += static_cast<char>(lead | code >> (6 * more));
    for (int i = more - 1; i >= 0; i--) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  char next() {
    if (rest_.empty()) fail();
    return take(1)[0];
  }

  void skip_space() { take(rest_.find_first_not_of(" \t\r\n")); }

  bool accept(std::string_view token) {
    skip_space();
    if (rest_.substr(0, token.size()) != token) return false;
    take(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail();
  }

  [[noreturn]] void fail() const {
    throw ProtocolError("the referee's line is not JSON, before: " + std::string(rest_.substr(0, 40)));
  }

  std::string_view rest_;
};

inline Json Json::parse(std::string_view source) { return JsonParser(source).document(); }

// Returns the length of the UTF-8 character that text begins with, or 0 if it is not one.
inline std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = 2 + int{lead >= 0xE0} + int{lead >= 0xF0};
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  unsigned long code = lead & (0x7F >> length);
  for (std::size_t i = 1; i < length; i++) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3F);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return overlong || (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? 0 : length;
}

// Returns text as a JSON string. Control characters become spaces, and bytes that
// are not UTF-8, as from a source file in Latin-1, become question marks.
inline std::string quote(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    if (text[0] == '"' || text[0] == '\\') json += '\\';
    if (length == 0) {
      json += '?';
    } else if (length == 1 && text[0] < ' ') {
      json += ' ';
    } else {
      json += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return json + '"';
}

}  // namespace palestra::detail
