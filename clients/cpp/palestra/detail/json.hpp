// Reads the referee's lines of JSON.
#pragma once

#include <cstddef>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "../json.hpp"

namespace palestra::detail {

// The referee sent something that this agent cannot answer.
struct ProtocolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using palestra::Json;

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
    if (accept("null")) return {};
    if (accept("{")) return with_items(Json::object({}), "}", depth);
    if (accept("[")) return with_items(Json::array({}), "]", depth);
    if (accept("\"")) return rest_of_string();
    if (accept("true")) return true;
    if (accept("false")) return false;
    return number();
  }

  Json with_items(Json json, std::string_view closer, int depth) {
    if (accept(closer)) return json;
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
    return json;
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

}  // namespace palestra::detail

inline palestra::Json palestra::Json::parse(std::string_view source) { return detail::JsonParser(source).document(); }
