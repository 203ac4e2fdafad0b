//===- jsonbench.cpp - Many templates and many exceptions -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

using nlohmann::json;

json build(int Count) {
  json Items = json::array();
  for (int I = 0; I < Count; ++I)
    Items.push_back({{"id", I},
                     {"name", "item" + std::to_string(I)},
                     {"pos", {I * .5, I * .25, 1. / (I + 1)}},
                     {"meta", {{"ok", I % 2 == 0}, {"tag", nullptr}}}});
  return Items;
}

size_t text(const json &Items) { return json::parse(Items.dump()).size(); }

size_t cbor(const json &Items) {
  return json::from_cbor(json::to_cbor(Items)).size();
}

size_t patch(const json &Items) {
  json Changed = Items;
  for (size_t I = 0; I < Changed.size(); I += 7)
    Changed[I]["id"] = -1;
  return Items.patch(json::diff(Items, Changed)).size();
}

size_t errors(const json &Items) {
  size_t Count = 0;
  for (const json &Item : Items) {
    try {
      Count += Item.at("missing").get<int>();
    } catch (const json::out_of_range &) {
      ++Count;
    }
    try {
      Count += json::parse("{\"a\":[1,2,}").size();
    } catch (const json::parse_error &) {
      ++Count;
    }
  }
  return Count;
}

int main(int Argc, char **Argv) {
  int Rounds = Argc > 1 ? atoi(Argv[1]) : 40;
  size_t Sum = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    json Items = build(1000);
    Sum += text(Items) + cbor(Items) + patch(Items) + errors(Items);
  }
  printf("%zu\n", Sum);
}
