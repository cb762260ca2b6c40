// Text as JSON strings.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace palestra::detail {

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

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

// Returns text as a JSON string. Bytes that are not UTF-8, as from a source file in
// Latin-1, become question marks.
inline std::string quote_exactly(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    if (text[0] == '"' || text[0] == '\\') json += '\\';
    if (length == 0) {
      json += '?';
    } else if (is_control(text[0])) {
      json += text[0] < 16 ? "\\u000" : "\\u001";
      json += "0123456789abcdef"[text[0] % 16];
    } else {
      json += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return json + '"';
}

// Is quote_exactly for text that people read: control characters become spaces.
inline std::string quote(std::string_view text) {
  std::string line(text);
  std::replace_if(line.begin(), line.end(), is_control, ' ');
  return quote_exactly(line);
}

}  // namespace palestra::detail
