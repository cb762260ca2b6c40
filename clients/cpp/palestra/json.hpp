// JSON values, which are the settings, views and moves of a custom game.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <locale>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "detail/quote.hpp"

namespace palestra {

// Any JSON value. What is absent, null or of another type reads as zero or empty, as in
// protobuf. A number, a bool or a string converts to one, so act may return 3 or "north".
struct Json {
  enum class Type { Null, Boolean, Number, String, Array, Object };

  Type type = Type::Null;
  bool present = false;     // false for null
  std::string key;          // within an object
  std::string text;         // of a string
  double number = 0;        // true is 1
  std::vector<Json> items;  // of an array or an object

  Json() = default;

  template <typename Number, std::enable_if_t<std::is_arithmetic_v<Number> && !std::is_same_v<Number, char>, int> = 0>
  Json(Number value)  // cppcheck-suppress noExplicitConstructor
      : type(std::is_same_v<Number, bool> ? Type::Boolean : Type::Number),
        present(true),
        number(static_cast<double>(value)) {}

  // cppcheck-suppress noExplicitConstructor
  Json(std::string value) : type(Type::String), present(true), text(std::move(value)) {}

  // cppcheck-suppress noExplicitConstructor
  Json(const char* value) : Json(std::string(value)) {}

  // Makes an array, as in Json::array({2, 5}).
  static Json array(std::vector<Json> values) {
    Json json;
    json.type = Type::Array;
    json.present = true;
    json.items = std::move(values);
    return json;
  }

  // Makes an object, as in Json::object({{"row", 2}, {"column", 5}}).
  static Json object(const std::map<std::string, Json>& members) {
    Json json = array({});
    json.type = Type::Object;
    for (const auto& [name, member] : members) {
      json.items.push_back(member);
      json.items.back().key = name;
    }
    return json;
  }

  // Reads a line of the referee's. It is defined in detail/json.hpp.
  static Json parse(std::string_view source);

  int integer() const { return static_cast<int>(number); }

  // Returns a member of an object.
  const Json& operator[](std::string_view name) const {
    for (const Json& item : items) {
      if (item.key == name) return item;
    }
    return absent();
  }

  // Returns an item of an array.
  const Json& operator[](std::size_t index) const { return index < items.size() ? items[index] : absent(); }

  // Returns the value as one line of JSON. A number that is not finite throws std::domain_error.
  std::string dump() const {
    switch (type) {
      case Type::Null:
        return "null";
      case Type::Boolean:
        return number != 0 ? "true" : "false";
      case Type::Number:
        return dump_number();
      case Type::String:
        return detail::quote_exactly(text);
      default:
        return type == Type::Array ? "[" + dump_items() + "]" : "{" + dump_items() + "}";
    }
  }

  friend bool operator==(const Json& a, const Json& b) { return a.dump() == b.dump(); }
  friend bool operator!=(const Json& a, const Json& b) { return !(a == b); }

 private:
  static const Json& absent() {
    static const Json null;
    return null;
  }

  std::string dump_number() const {
    if (!std::isfinite(number)) throw std::domain_error("JSON cannot hold a number that is not finite");
    std::ostringstream digits;
    digits.imbue(std::locale::classic());  // the agent may have set one with a decimal comma
    digits.precision(std::numeric_limits<double>::max_digits10);
    digits << number;
    return digits.str();
  }

  std::string dump_items() const {
    std::string json;
    for (const Json& item : items) {
      if (!json.empty()) json += ',';
      if (type == Type::Object) json += detail::quote_exactly(item.key) + ":";
      json += item.dump();
    }
    return json;
  }
};

}  // namespace palestra
