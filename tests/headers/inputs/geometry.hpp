// One of everything that crosses the boundary.
#ifndef GEOMETRY_HPP
#define GEOMETRY_HPP 1

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#define VERSION "1." "2"
#define MAGIC "\x89PNG"
#define TOP_BIT ((uint64_t)1 << 63)
#define HALF (-1 / 2.0)
#define MORE (LIMIT + 1)

namespace geo {

constexpr double tau = 6.283185307179586;
inline const std::string unit = "métre";
constexpr int primes[] = {2, 3, 5};
enum { Loose = -3 };

/// Paints.
enum Color { Red = 1, Green = 2, None = 8 };
enum class Mode : char { Fast = 'f', Exact = 'e' };

inline Color mix(Color a, Color b) { return Color(a | b); }
inline Mode other(Mode mode = Mode::Fast) { return mode == Mode::Fast ? Mode::Exact : Mode::Fast; }

/// A point in "space".
struct Vec3 {
  double x;  ///< Across.
  double y = 2;
  double z;

  double length() const { return std::sqrt(x * x + y * y + z * z); }
  static Vec3 up() { return {0, 0, 1}; }
  Vec3 operator-() const { return {-x, -y, -z}; }
  void operator+=(const Vec3& v) { x += v.x, y += v.y, z += v.z; }
  auto operator<=>(const Vec3&) const = default;
  friend Vec3 operator*(double k, Vec3 v) { return {k * v.x, k * v.y, k * v.z}; }
};
using Point = Vec3;
constexpr Vec3 origin = {0, 0, 0};

/** The dot product,
 *  on two lines. */
inline double dot(const Vec3& a, const Vec3& b = Vec3{tau, 0, 0}) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline void clear(Vec3& v) { v = {0, 0, 0}; }
inline const Vec3* fixed() { return &origin; }

inline const char* kind(double) { return "double"; }
inline const char* kind(long) { return "long"; }
inline const char* kind(int) { return "int"; }
inline const char* kind(bool) { return "bool"; }
inline const char* kind(Color) { return "Color"; }
inline const char* kind(const std::string&) { return "string"; }

inline int narrow(uint8_t small, int64_t big = 0, float real = 0.1f, bool flag = false) { return small + (big < 0) + (real > 1) + flag; }
inline int next_id() { static int id = 0; return ++id; }
inline int lambda(int from = next_id(), int in = 10) { return from + in; }

inline std::string greet(std::string_view name, const char* title = nullptr, char end = '!') {
  std::ostringstream out;
  out << (title ? title : "") << name << end;
  return out.str();
}
inline size_t count(const char* text) { return std::string_view(text).size(); }
inline std::vector<std::vector<int>> twice(std::vector<int> row) { return {row, row}; }
inline double sum(std::span<const double> values) { double total = 0; for (double v : values) total += v; return total; }
inline uintptr_t address(std::span<const uint8_t> bytes) { return uintptr_t(bytes.data()); }
inline void fill(std::span<int32_t> values, int32_t value) { for (auto& v : values) v = value; }

struct Degenerate : std::invalid_argument { using invalid_argument::invalid_argument; };
inline void fail(int how) {
  if (how == 0) std::vector<int>().at(3);
  if (how == 1) throw Degenerate("flat");
  if (how == 2) throw 42;
  static std::vector<char> huge;
  if (how == 3) huge.reserve(size_t(1) << 60);
  if (how == 4) std::stoi("x");
  throw std::runtime_error("broken");
}

struct Mesh {
  char name[8] = "mesh";
  float matrix[2][3];
  std::array<Vec3, 2> corners;
  Vec3 centre;
  std::vector<int> list;
  const int id = 7;
  unsigned level : 3;
};
inline float trace(const Mesh& mesh) { return mesh.matrix[0][0] + mesh.matrix[1][1]; }

struct Node {
  int value;
  Node* next;
};
inline int total(const Node* node) { int sum = 0; for (; node; node = node->next) sum += node->value; return sum; }

class Shape {
 public:
  enum Kind { Round, Angular };
  static const int dimensions = 2;
  virtual ~Shape() { --alive_; }
  virtual double area() const = 0;
  static int alive() { return alive_; }

 protected:
  Shape() { ++alive_; }

 private:
  static inline int alive_ = 0;
};

class Square : public Shape {
 public:
  explicit Square(double side = default_side) : side_(side) { if (side < 0) throw Degenerate("negative"); }
  double area() const override { return side_ * side_; }

 private:
  static constexpr double default_side = 3;
  double side_;
};

/// The standard's traits say that this can be copied, but it cannot.
class Scene {
 public:
  Shape& add(double side) { return *shapes_.emplace_back(std::make_unique<Square>(side)); }

 private:
  std::vector<std::unique_ptr<Shape>> shapes_;
};
inline Scene make_scene() { return {}; }

class Reader {
 public:
  Reader(std::string_view text, const std::vector<int>& numbers) : text_(text), numbers_(numbers) {}
  std::string str() const { return std::string(text_) + std::to_string(numbers_.back()); }

 private:
  std::string_view text_;
  const std::vector<int>& numbers_;
};

struct Session;
inline Session* open_session() { static int state; return reinterpret_cast<Session*>(&state); }
inline bool is_open(const Session* session) { return session == open_session(); }

namespace flat {
struct Vec3 { geo::Vec3 inner; };
inline int sides() { return 4; }
}  // namespace flat

}  // namespace geo

#endif
