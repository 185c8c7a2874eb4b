#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "gatehouse/json/value.hpp"

namespace gatehouse::json {

/// Numbers distinct strings 0, 1, 2, ... in the order of their arrival. It keeps views, not copies.
/// Keys that were made to collide spill into a tree, so no input costs more than O(log n) a key.
class KeyIndex {
 public:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  /// The key's number: a new one if it equals the size() before the call.
  std::uint32_t add(std::string_view key);
  std::uint32_t find(std::string_view key) const;
  /// Quicker forms for a member's key, whose hash is known.
  std::uint32_t add(const Value& key) { return add(key.string(), key.head); }
  std::uint32_t find(const Value& key) const { return find(key.string(), key.head); }

  std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  std::string_view operator[](std::uint32_t number) const { return entries_[number].key; }

 private:
  struct Entry {
    std::string_view key;
    std::uint32_t head;
  };

  std::uint32_t add(std::string_view key, std::uint32_t head);
  std::uint32_t find(std::string_view key, std::uint32_t head) const;
  void place(std::uint32_t number);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_;
  std::map<std::string_view, std::uint32_t> spilled_;
};

}  // namespace gatehouse::json
