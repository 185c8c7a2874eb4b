#include "gatehouse/json/scanner.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>
#include <utility>

#include "gatehouse/json/double.hpp"
#include "gatehouse/json/hash.hpp"
#include "gatehouse/json/simd.hpp"
#include "gatehouse/json/text.hpp"

namespace gatehouse::json {
namespace {

constexpr std::uint32_t head_of(Kind kind) { return static_cast<std::uint32_t>(kind); }

constexpr std::size_t most_keys_for_search = 256;
constexpr std::size_t largest_kept_stack = 1 << 15;

[[gnu::noinline]] const char* skip_long_space(const char* cursor) {
  for (;;) {
    if (*cursor == ' ') {
      cursor += simd::space_run(cursor);
    } else if (*cursor == '\n' || *cursor == '\r' || *cursor == '\t') {
      ++cursor;
    } else {
      return cursor;
    }
  }
}

[[gnu::always_inline]] inline bool may_be_space(const char* cursor) {
  return static_cast<unsigned char>(*cursor) <= ' ';
}

[[gnu::always_inline]] inline const char* skip_space(const char* cursor) {
  if (!may_be_space(cursor)) return cursor;
  if (*cursor == ' ' && !may_be_space(cursor + 1)) return cursor + 1;
  return skip_long_space(cursor);
}

[[gnu::always_inline]] inline bool spells(const char* cursor, const char* four_letters) {
  return std::memcmp(cursor, four_letters, 4) == 0;
}

[[gnu::always_inline]] inline std::uint32_t four_bytes(const char* cursor) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, cursor, sizeof bytes);
  return bytes;
}

[[gnu::always_inline]] inline bool are_four_digits(const char* cursor) {
  const std::uint32_t bytes = four_bytes(cursor);
  return std::endian::native == std::endian::little &&
         (((bytes + 0x46464646) | (bytes - 0x30303030)) & 0x80808080) == 0;
}

[[gnu::always_inline]] inline std::uint32_t four_digits(const char* cursor) {
  const std::uint32_t digits = four_bytes(cursor) - 0x30303030;
  const std::uint32_t pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF;
  return (pairs * 100 + (pairs >> 16)) & 0xFFFF;
}

/// Which object last had a key in each bucket. A stale entry costs a needless check, never a missed repeat.
struct KeySieve {
  std::array<std::uint16_t, 4096> last_object{};
  std::uint16_t object = 0;
};
constinit thread_local KeySieve sieve;

}  // namespace

[[gnu::always_inline]] inline const char* Scanner::read_string(const char* quote, Value& out) {
  const char* cursor = quote + 1;
  unsigned run = 0;
  do {
    run = simd::plain_run(cursor);
    cursor += run;
  } while (run == simd::plain_width);
  if (*cursor != '"') [[unlikely]]
    return read_unusual_string(quote, cursor, out);
  out.content.bytes = quote + 1;
  out.content.size = static_cast<std::uint32_t>(cursor - quote - 1);
  return cursor + 1;
}

[[gnu::always_inline]] inline const char* Scanner::read_number(const char* start, Value& out) {
  const char* first = start + (*start == '-' ? 1 : 0);
  const char* cursor = first;
  std::uint64_t digits = 0;
  for (; is_digit(*cursor); ++cursor) digits = digits * 10 + static_cast<unsigned>(*cursor - '0');
  if (cursor == first || (*first == '0' && cursor - first > 1)) [[unlikely]]
    return read_unusual_number(start, out);
  auto magnitude = static_cast<double>(static_cast<std::int64_t>(digits));
  out.head = head_of(Kind::integer);
  if (*cursor == '.') {
    const char* fraction = ++cursor;
    for (; are_four_digits(cursor); cursor += 4) digits = digits * 10'000 + four_digits(cursor);
    for (; is_digit(*cursor); ++cursor) digits = digits * 10 + static_cast<unsigned>(*cursor - '0');
    const bool is_long = cursor - first > 15;
    magnitude =
        cursor == fraction || cursor - first > most_quick_digits + 1 ? -1 : quick_double(digits, fraction - cursor);
    // Rounding can hide the fraction of a long number.
    if (magnitude != std::trunc(magnitude)) {
      out.head = head_of(Kind::fraction) | (is_long ? Value::long_number_flag : 0);
    } else if (is_long) {
      magnitude = -1;
    }
  } else if (cursor - first > 15) {
    magnitude = -1;
  }
  if (magnitude < 0 || (*cursor | 0x20) == 'e') [[unlikely]]
    return read_unusual_number(start, out);
  out.numeric = first == start ? magnitude : -magnitude;
  return cursor;
}

[[gnu::always_inline]] inline bool Scanner::close_array(Value& array, const Value* end) {
  const Value* item = &array + 1;
  const auto count = static_cast<std::size_t>(end - item);
  auto* out = document_.allocate<Value>(count);
  if (out == nullptr) return false;
  array.content.children = out;
  array.content.size = static_cast<std::uint32_t>(count);
  while (item != end) *out++ = *item++;
  return true;
}

[[gnu::always_inline]] inline bool Scanner::close_object(Value& object, const Value* end) {
  const auto* waiting = reinterpret_cast<const Member*>(&object + 1);
  const auto count = static_cast<std::size_t>(end - &object - 1) / 2;
  auto* members = document_.allocate<Member>(count);
  if (members == nullptr) return false;
  object.content.children = reinterpret_cast<Value*>(members);
  object.content.size = static_cast<std::uint32_t>(count);

  const std::uint16_t serial = ++sieve.object;
  for (std::size_t index = 0; index < count; ++index) {
    const Value& key = waiting[index].key;
    members[index] = waiting[index];
    if (std::exchange(sieve.last_object[key.head >> 20], serial) != serial) [[likely]]
      continue;
    if (count > most_keys_for_search) {
      std::copy_n(waiting, count, members);
      return check_keys_differ({members, count});
    }
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      if (same_key(waiting[earlier].key, key)) return refuse_repeated_key(key);
    }
  }
  return true;
}

bool Scanner::grow_stack(std::size_t used) {
  // The rest of the text cannot hold more values than half its bytes, and an open bracket each.
  const std::size_t most = document_.text_.size() / 2 + document_.depth_limit_ + 8;
  const std::size_t capacity = std::min(std::max<std::size_t>(used * 2, 64), most);
  auto* stack = capacity > document_.memory_limit_ / sizeof(Value)
                    ? nullptr
                    : static_cast<Value*>(::operator new(capacity * sizeof(Value), std::nothrow));
  if (stack == nullptr) return document_.refuse(Fault::Code::memory_limit);
  std::copy_n(document_.stack_, used, stack);
  ::operator delete(document_.stack_);
  document_.stack_ = stack;
  document_.stack_capacity_ = capacity;
  return true;
}

// A state machine reads best whole, and its jumps keep a branch of their own for each state.
bool Scanner::scan() {
  const char* cursor = document_.text_.data();
  if (cursor[0] == '\xEF' && cursor[1] == '\xBB' && cursor[2] == '\xBF') cursor += 3;
  if (document_.stack_ == nullptr && !grow_stack(0)) return false;
  Value* top = document_.stack_;
  const Value* full = top + document_.stack_capacity_ - 2;  // a key and its value always fit
  Value* open = nullptr;  // until it closes, a container's size is its distance from its parent
  std::size_t levels_left = document_.depth_limit_;

value:
  cursor = skip_space(cursor);
  top->source = cursor;
  if (*cursor == '"') {
    top->head = head_of(Kind::string);
    cursor = read_string(cursor, *top);
  } else if ((*cursor | 0x20) == '{') {
    if (levels_left-- == 0) return fail(cursor, {}, Fault::Code::depth_limit) != nullptr;
    const bool is_object = *cursor == '{';
    top->head = head_of(is_object ? Kind::object : Kind::array);
    top->content.size = open == nullptr ? 0 : static_cast<std::uint32_t>(top - open);
    open = top++;
    cursor = skip_space(cursor + 1);
    if (*cursor == (is_object ? '}' : ']')) goto close;
    goto element;
  } else if (spells(cursor, "true")) {
    top->head = head_of(Kind::boolean);
    top->content.size = 1;
    cursor += 4;
  } else if (*cursor == 'f' && spells(cursor + 1, "alse")) {
    top->head = head_of(Kind::boolean);
    top->content.size = 0;
    cursor += 5;
  } else if (is_digit(*cursor) || *cursor == '-') {
    cursor = read_number(cursor, *top);
  } else if (spells(cursor, "null")) {
    top->head = head_of(Kind::null);
    cursor += 4;
  } else {
    cursor = read_unexpected(cursor, *top);
  }
  if (cursor == nullptr) return false;
  ++top;

after_value:
  if (open == nullptr) goto finish;
  if (*cursor != ',') {
    cursor = skip_space(cursor);
    if (*cursor == (open->is_object() ? '}' : ']')) goto close;
    if (*cursor != ',') {
      return fail_expecting(cursor, open->is_object() ? "expected ',' or '}'" : "expected ',' or ']'") != nullptr;
    }
  }
  ++cursor;

element:
  if (top >= full) [[unlikely]] {
    const auto used = static_cast<std::size_t>(top - document_.stack_);
    const std::ptrdiff_t open_index = open - document_.stack_;
    if (!grow_stack(used)) return false;
    top = document_.stack_ + used;
    open = document_.stack_ + open_index;
    full = document_.stack_ + document_.stack_capacity_ - 2;
  }
  if (!open->is_object()) goto value;
  cursor = skip_space(cursor);
  if (*cursor != '"') return fail_expecting(cursor, "expected a property name in double quotes") != nullptr;
  top->source = cursor;
  cursor = read_string(cursor, *top);
  if (cursor == nullptr) return false;
  top->head = padded_key_head(top->content.bytes, top->content.size);
  ++top;
  if (*cursor != ':') {
    cursor = skip_space(cursor);
    if (*cursor != ':') return fail_expecting(cursor, "expected ':' after the property name") != nullptr;
  }
  ++cursor;
  goto value;

close: {
  Value* parent = open->content.size == 0 ? nullptr : open - open->content.size;
  if (!(open->is_object() ? close_object(*open, top) : close_array(*open, top))) return false;
  top = open + 1;
  open = parent;
  ++levels_left;
  ++cursor;
  goto after_value;
}

finish:
  if (const char* end = document_.text_.data() + document_.text_.size(); cursor != end) {
    cursor = skip_long_space(cursor);
    if (cursor != end) return fail_expecting(cursor, "expected nothing after the value") != nullptr;
  }
  document_.root_ = *document_.stack_;
  return true;
}

bool Document::scan() {
  const bool scanned = Scanner(*this).scan();
  if (stack_capacity_ > largest_kept_stack) {
    ::operator delete(stack_);
    stack_ = nullptr;
    stack_capacity_ = 0;
  }
  return scanned;
}

}  // namespace gatehouse::json
