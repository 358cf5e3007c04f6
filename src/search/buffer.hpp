// A list that is filled again for each position, so that filling it must cost next to nothing: a writer takes room,
// writes with no checks, and says how much of it was used.
#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

namespace nimber {

template <class T>
class Buffer {
 public:
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return room_.size(); }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* begin() { return room_.data(); }
  T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return room_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  T& operator[](size_t index) { return room_[index]; }
  const T& operator[](size_t index) const { return room_[index]; }

  /// The end of the list, with room for `more` items after it.
  T* room_for(size_t more) {
    if (size_ + more > room_.size()) room_.resize(2 * size_ + more);
    return end();
  }
  void grew_to(size_t size) {
    assert(size <= room_.size());
    size_ = size;
  }
  void push_back(const T& item) {
    *room_for(1) = item;
    ++size_;
  }
  void clear() { size_ = 0; }

 private:
  std::vector<T> room_;
  size_t size_ = 0;
};

}  // namespace nimber
