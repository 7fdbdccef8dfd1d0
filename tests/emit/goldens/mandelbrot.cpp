// The Python module mandelbrot, compiled by py2cpp for CPython 3.11.
#include <py2cpp/runtime.h>

namespace py = py2cpp::runtime;

namespace compiled {
namespace {

py::Object constants[36];
constexpr py::Object& k_125 = constants[9];   // = 125
constexpr py::Object& k_200 = constants[10];  // = 200
constexpr py::Object& s_state = constants[11];
constexpr py::Object& s_range = constants[15];
constexpr py::Object& s_append = constants[18];
constexpr py::Object& s_escape_time = constants[19];
constexpr py::Object& s_MAX_ITERATIONS = constants[20];
constexpr py::Object& s_Lcg = constants[21];
constexpr py::Object& k_77310529 = constants[22];  // = 77310529
constexpr py::Object& s_uniform = constants[24];
constexpr py::Object& s_render = constants[29];
constexpr py::Object& s_SIZE = constants[31];
constexpr py::Object& k = constants[35];  // = ' '

py::Object global_values[6];
py::Module module{constants, global_values};
constexpr py::Global g_range{module, 0, s_range};
constexpr py::Global g_escape_time{module, 1, s_escape_time};
constexpr py::Global g_MAX_ITERATIONS{module, 2, s_MAX_ITERATIONS};
constexpr py::Global g_Lcg{module, 3, s_Lcg};
constexpr py::Global g_render{module, 4, s_render};
constexpr py::Global g_SIZE{module, 5, s_SIZE};

py::Object Lcg_init(py::Call call, py::Object self, py::Object seed);
extern py::Function Lcg_init_info;
py::Result<double> Lcg_uniform(py::Call call, py::Object self, double low, double high);
extern py::Function Lcg_uniform_info;
py::Result<int64_t> escape_time(py::Call call, double cr, double ci, int64_t limit);
extern py::Function escape_time_info;
py::Object render(py::Call call, double left, double top, double span, int64_t size);
extern py::Function render_info;
py::Object run(py::Call call, int64_t scale);
extern py::Function run_info;

// Lcg.__init__, at line 8.
py::Object Lcg_init(py::Call call, py::Object self, py::Object seed) {
  static py::Attribute a_state{s_state};
  py::Leaf<2> frame(call, Lcg_init_info, {self, seed});
  // 9: self.state: int = seed
  if (!py::init_field(self, a_state, seed)) return frame.leave(0);
  return py::retain(Py_None);
}

constexpr py::Site Lcg_init_sites[] = {{2, 9, 0, ""}};
py::Function Lcg_init_info{module, 4, py::entry<Lcg_init, Lcg_init_info>, Lcg_init_sites};

// Lcg.uniform, at line 11.
py::Result<double> Lcg_uniform(py::Call call, py::Object self, double low, double high) {
  static py::Field f_state{s_state};
  static py::Shape<py::Use::Write, f_state> shape_Lcg;
  py::Leaf<1> frame(call, Lcg_uniform_info, {self});
  // 12: self.state = self.state * 48271 % 2147483647
  py::Fields fields = shape_Lcg.of(self);
  py::Object t1;
  int64_t t2;
  int64_t t3;
  if (!(t1 = py::peek_field(fields, self, f_state)) || !py::unbox(t1, t2) ||
      !py::mul_mod(t2, 48271, 2147483647, t3) || !py::update_field(fields, self, f_state, t3))
    return frame.leave(0, low, high);
  // 13: return low + (high - low) * (self.state / 2147483647)
  double t4;
  if (!py::true_div(t3, 2147483647, t4)) return frame.leave(1, low, high);
  return low + (high - low) * t4;
}

constexpr py::Site Lcg_uniform_sites[] = {{2, 12, 0, "1 2"}, {38, 13, 0, "1 2"}};
py::Function Lcg_uniform_info{module, 5, py::entry<Lcg_uniform, Lcg_uniform_info>,
                              Lcg_uniform_sites};

// escape_time, at line 16.
py::Result<int64_t> escape_time(py::Call call, double cr, double ci, int64_t limit) {
  py::Frame<8, 0> frame(call, escape_time_info);
  // 19: for iteration in range(limit):
  py::Object t1;
  if (!(t1 = py::peek_global(g_range)) || !py::expect_builtin(t1, py::builtin::range))
    return frame.leave(0, cr, ci, limit, 0.0, 0.0);
  py::Range loop = py::Range(0, limit);
  py::Gil gil = py::Gil();
  double zr = 0.0;
  double zi = 0.0;
  while (true) {
    int64_t t2 = py::Gil::strip_stop(loop);
    while (loop.next_before(t2)) {
      int64_t iteration = loop.item();
      // 20: zr2 = zr * zr
      double zr2 = zr * zr;
      // 21: zi2 = zi * zi
      double zi2 = zi * zi;
      // 22: if zr2 + zi2 > 4.0:
      if (zr2 + zi2 > 4.0) {
        py::release(gil);
        // 23: return iteration
        return iteration;
      }
      // 24: zi = 2.0 * zr * zi + ci
      zi = 2.0 * zr * zi + ci;
      // 25: zr = zr2 - zi2 + cr
      zr = zr2 - zi2 + cr;
    }
    if (t2 >= loop.stop()) {
      py::release(gil);
      // 26: return limit
      return limit;
    }
    gil.count(loop);
    if (gil.is_due()) {
      if (!frame.poll(128)) {
        py::release(gil);
        return frame.fail();
      }
      gil.let_go("");
    }
  }
}

constexpr py::Site escape_time_sites[] = {{10, 19, 0, "0 1 2 3 4"}};
py::Function escape_time_info{module, 6, py::entry<escape_time, escape_time_info>,
                              escape_time_sites};

// render, at line 29.
py::Object render(py::Call call, double left, double top, double span, int64_t size) {
  py::Frame<9, 0, 5> frame(call, render_info);
  py::Local image = frame.local(5);
  // 30: pixel = span / size
  double pixel;
  if (!py::true_div(span, static_cast<double>(size), pixel))
    return frame.leave(0, left, top, span, size);
  // 31: image: list[int] = []
  py::Object t1 = py::make_list();
  if (!t1) {
    frame.at(12);
    return frame.fail();
  }
  image = t1;
  // 32: for row in range(size):
  py::Object t2;
  if (!(t2 = py::peek_global(g_range)) || !py::expect_builtin(t2, py::builtin::range))
    return frame.leave(1, left, top, size, pixel);
  py::Range loop = py::Range(0, size);
  while (loop.next()) {
    int64_t row = loop.item();
    // 33: ci = top - row * pixel
    double ci = top - static_cast<double>(row) * pixel;
    if (!py::expect_not_nan(ci)) return frame.leave(2, left, top, size, pixel, row, loop);
    // 34: for column in range(size):
    py::Object t3;
    if (!(t3 = py::peek_global(g_range)) || !py::expect_builtin(t3, py::builtin::range))
      return frame.leave(3, left, top, size, pixel, ci, loop);
    py::Range loop_2 = py::Range(0, size);
    while (loop_2.next()) {
      int64_t column = loop_2.item();
      // 35: image.append(escape_time(left + column * pixel, ci, MAX_ITERATIONS))
      py::Object t4;
      if (!(t4 = py::peek_global(g_escape_time)))
        return frame.leave(4, left, top, size, pixel, ci, column, loop, loop_2);
      double t5 = left + static_cast<double>(column) * pixel;
      py::Object t6;
      if (!py::expect_not_nan(t5) || !(t6 = py::peek_global(g_MAX_ITERATIONS)) ||
          !py::expect_same(t6, k_200))
        return frame.leave(4, left, top, size, pixel, ci, column, loop, loop_2);
      frame.at(168);
      py::Result<int64_t> t7 =
          py::call<escape_time, escape_time_info>(frame, py::retain(t4), t5, ci, 200L);
      if (!t7) return frame.fail();
      int64_t t8;
      if (!py::unbox(t7, t8))
        return frame.leave(5, left, top, size, pixel, ci, loop, loop_2,
                           py::method_of(py::list_type(), s_append), image, t7);
      if (!py::append(image, py::box(t8))) {
        frame.at(182);
        return frame.fail();
      }
      if (!frame.poll(194)) return frame.fail();
    }
    if (!frame.poll(196)) return frame.fail();
  }
  // 36: return image
  return py::retain(image);
}

constexpr py::Site render_sites[] = {{2, 30, 0, "0 1 2 3"},
                                     {16, 32, 0, "0 1 3 4"},
                                     {50, 33, 1, "0 1 3 4 6 9"},
                                     {66, 34, 1, "0 1 3 4 7 9"},
                                     {100, 35, 2, "0 1 3 4 7 8 9 10"},
                                     {178, 35, 5, "0 1 3 4 7 9 10 11 12 13"}};
py::Function render_info{module, 7, py::entry<render, render_info>, render_sites};

// run, at line 39.
py::Object run(py::Call call, int64_t scale) {
  static py::Attribute a_uniform{s_uniform};
  static py::Maker new_Lcg{"state"};
  static py::Field f_state{s_state};
  static py::Shape<py::Use::Write, f_state> shape_Lcg;
  py::Frame<8, 0, 1> frame(call, run_info);
  py::Local rng = frame.local(1);
  // 40: rng = Lcg(77_310_529)
  py::Object t1;
  if (!(t1 = py::peek_global(g_Lcg))) return frame.leave(0, scale);
  py::Object t2 = py::retain(t1);
  py::Object t3;
  if (!new_Lcg.accepts(frame.thread(), t2) || !(t3 = new_Lcg.make(t2, k_77310529))) {
    py::release(t2);
    return frame.leave(0, scale);
  }
  py::release(t2);
  rng = t3;
  // 43: for _ in range(scale):
  py::Object t4;
  if (!(t4 = py::peek_global(g_range)) || !py::expect_builtin(t4, py::builtin::range))
    return frame.leave(1, scale, 0L, 0L);
  py::Range loop = py::Range(0, scale);
  int64_t inside = 0;
  int64_t checksum = 0;
  while (loop.next()) {
    // 44: left = rng.uniform(-2.1, -1.9)
    py::Object t5;
    if (!(t5 = py::peek_method(rng, a_uniform)) ||
        !py::expect_inlined<Lcg_uniform, Lcg_uniform_info>(frame.thread(), t5))
      return frame.leave(2, inside, checksum, loop);
    py::Fields fields = shape_Lcg.of(rng);
    py::Object t6;
    int64_t t7;
    int64_t t8;
    double t9;
    if (!(t6 = py::peek_field(fields, rng, f_state)) || !py::unbox(t6, t7) ||
        !py::mul_mod(t7, 48271, 2147483647, t8) || !py::true_div(t8, 2147483647, t9))
      return frame.leave(2, inside, checksum, loop);
    double left = -2.1 + (-1.9 - -2.1) * t9;
    if (!py::expect_not_nan(left) || !py::update_field(fields, rng, f_state, t8))
      return frame.leave(2, inside, checksum, loop);
    // 45: top = rng.uniform(1.2, 1.4)
    int64_t t10;
    double t11;
    if (!py::mul_mod(t8, 48271, 2147483647, t10) || !py::true_div(t10, 2147483647, t11))
      return frame.leave(3, inside, checksum, left, loop);
    double top = 1.2 + (1.4 - 1.2) * t11;
    if (!py::expect_not_nan(top) || !py::update_field(fields, rng, f_state, t10))
      return frame.leave(3, inside, checksum, left, loop);
    // 46: for count in render(left, top, 2.6, SIZE):
    py::Object t12;
    py::Object t13;
    if (!(t12 = py::peek_global(g_render)) || !(t13 = py::peek_global(g_SIZE)) ||
        !py::expect_same(t13, k_125))
      return frame.leave(4, inside, checksum, left, top, loop);
    frame.at(196);
    py::Object t14 = py::call<render, render_info>(frame, py::retain(t12), left, top, 2.6, 125L);
    if (!t14) return frame.fail();
    py::Loop loop_2;
    if (!(loop_2 = py::sequence_loop(t14)))
      return frame.leave(5, inside, checksum, loop, py::stolen(t14));
    py::release(t14);
    // 47: if count == MAX_ITERATIONS:
    py::Object t15;
    if (!(t15 = py::peek_global(g_MAX_ITERATIONS)) || !py::expect_same(t15, k_200))
      return frame.leave(6, inside, checksum, loop, loop_2);
    // 46: for count in render(left, top, 2.6, SIZE):
    while (loop_2.next_sequence()) {
      py::Object t16 = loop_2.peek();
      int64_t count;
      if (!py::unbox(t16, count)) return frame.leave(7, inside, checksum, loop, loop_2, t16);
      // 47: if count == MAX_ITERATIONS:
      if (count == 200) {
        // 48: inside += 1
        int64_t inside_2;
        if (!py::add(inside, 1, inside_2))
          return frame.leave(8, inside, checksum, count, loop, loop_2);
        inside = inside_2;
      }
      // 49: checksum = (checksum * 31 + count) % 1_000_000_007
      int64_t t17;
      int64_t t18;
      int64_t checksum_2;
      if (!py::mul(checksum, 31, t17) || !py::add(t17, count, t18) ||
          !py::mod(t18, 1000000007, checksum_2))
        return frame.leave(9, inside, checksum, count, loop, loop_2);
      checksum = checksum_2;
    }
    py::release(loop_2);
    if (!frame.poll(268)) return frame.fail();
  }
  // 50: return f"{inside} {checksum}"
  py::Object t19 = py::box(inside);
  frame.at(272);
  py::Object t20 = py::format(t19);
  py::release(t19);
  if (!t20) return frame.fail();
  py::Object t21 = py::box(checksum);
  frame.at(278);
  py::Object t22 = py::format(t21);
  py::release(t21);
  if (!t22) {
    py::release(t20);
    return frame.fail();
  }
  py::Object t23 = py::concat(t20, k, t22);
  py::release(t20, t22);
  if (!t23) {
    frame.at(280);
    return frame.fail();
  }
  return t23;
}

constexpr py::Site run_sites[] = {{2, 40, 0, "0"},           {40, 43, 0, "0 2 3"},
                                  {74, 44, 1, "2 3 8"},      {118, 45, 1, "2 3 5 8"},
                                  {162, 46, 1, "2 3 5 6 8"}, {206, 46, 2, "2 3 8 9"},
                                  {208, 46, 2, "2 3 8 9"},   {210, 46, 3, "2 3 8 9 10"},
                                  {234, 48, 2, "2 3 7 8 9"}, {244, 49, 2, "2 3 7 8 9"}};
py::Function run_info{module, 8, py::entry<run, run_info>, run_sites};

py::Function* const functions[] = {&Lcg_init_info, &Lcg_uniform_info, &escape_time_info,
                                   &render_info, &run_info};

// The module's bytecode and constants. Its body runs from here, and so does a call that exits.
// clang-format off
constexpr char module_image[] = "...";
// clang-format on

}  // namespace
}  // namespace compiled

PYBIND11_MODULE(mandelbrot, extension) {
  compiled::module.load(extension,
                        std::string_view(compiled::module_image, sizeof compiled::module_image - 1),
                        compiled::functions);
}
