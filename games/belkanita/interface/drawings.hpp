// Tells the referee what an agent has drawn: its sheet, its pipe plan and its route.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "bridge.hpp"

namespace course {

class Drawings {
 public:
  // Only a sheet that starts blank is sent.
  explicit Drawings(const PalestraMap& map) {
    if (map.palestra_letters.empty()) sheet_.assign(map.palestra_size, Row(map.palestra_size, '?'));
  }

  // Returns the keys of a choice for what has changed, each after a comma.
  std::string changes(const Comportamiento& agent, bool plan_is_judged) {
    std::string json = strokes(agent.mapaResultado);
    if (!json.empty()) json = ",\"draw\":[" + json + "]";
    if (update(plan_, agent.listaCanalizacionTuberias)) {
      const std::string plan = ",\"plan\":" + entries(plan_, true);
      json += plan_is_judged ? plan : if_affordable(plan);
    }
    if (update(route_, agent.listaPlanCasillas)) json += if_affordable(",\"route\":" + entries(route_, false));
    return json;
  }

 private:
  using Row = std::vector<unsigned char>;

  // What only replays show must never make a move too large to be accepted.
  std::string if_affordable(const std::string& json) {
    constexpr std::size_t most_at_once = 16 << 10;
    if (json.size() > std::min(most_at_once, spare_bytes_)) return "";
    spare_bytes_ -= json.size();
    return json;
  }

  static bool update(ListaCasillasPlan& sent, const ListaCasillasPlan& now) {
    const auto same = [](const Paso& a, const Paso& b) { return a.fil == b.fil && a.col == b.col && a.op == b.op; };
    if (std::equal(sent.begin(), sent.end(), now.begin(), now.end(), same)) return false;
    sent = now;
    return true;
  }

  static std::string place(long row, long column) {
    return "{\"row\":" + std::to_string(row) + ",\"column\":" + std::to_string(column);
  }

  static std::string entries(const ListaCasillasPlan& list, bool with_ops) {
    std::string json;
    for (const Paso& entry : list) {
      json += (json.empty() ? "" : ",") + place(entry.fil, entry.col);
      json += with_ops ? ",\"op\":" + std::to_string(entry.op) + "}" : "}";
    }
    return "[" + json + "]";
  }

  // A byte that JSON would not carry as it is becomes one that is just as wrong.
  static char printable(unsigned char c) { return c > ' ' && c < 127 && c != '"' && c != '\\' ? c : '#'; }

  // Returns one stroke for each row that has changed. A cell that the agent has removed is blank.
  std::string strokes(const PalestraGrid& now) {
    std::string json;
    const Row none;
    for (std::size_t r = 0; r < sheet_.size(); r++) {
      Row& sent = sheet_[r];
      const Row& drawn = r < now.size() ? now[r] : none;
      if (drawn == sent) continue;
      Row row = drawn;
      row.resize(sent.size(), '?');
      const auto begin = std::mismatch(row.begin(), row.end(), sent.begin()).first;
      if (begin == row.end()) continue;
      const auto end = std::mismatch(row.rbegin(), row.rend(), sent.rbegin()).first.base();
      json += (json.empty() ? "" : ",") + place(r, begin - row.begin()) + ",\"letters\":\"";
      std::transform(begin, end, std::back_inserter(json), printable);
      json += "\"}";
      sent = row;
    }
    return json;
  }

  PalestraGrid sheet_;
  ListaCasillasPlan plan_, route_;
  std::size_t spare_bytes_ = 512 << 10;
};

}  // namespace course
