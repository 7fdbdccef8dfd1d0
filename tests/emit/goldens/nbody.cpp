// The Python module nbody, compiled by py2cpp for CPython 3.11.
#include <py2cpp/runtime.h>

namespace py = py2cpp::runtime;

namespace compiled {
namespace {

py::Object constants[49];
constexpr py::Object& code_run_listcomp = constants[11];
constexpr py::Object& k_8 = constants[12];     // = 8
constexpr py::Object& k_6000 = constants[13];  // = 6000
constexpr py::Object& s_state = constants[14];
constexpr py::Object& s_uniform = constants[17];
constexpr py::Object& s_x = constants[20];
constexpr py::Object& s_y = constants[21];
constexpr py::Object& s_z = constants[22];
constexpr py::Object& s_vx = constants[25];
constexpr py::Object& s_vy = constants[26];
constexpr py::Object& s_vz = constants[27];
constexpr py::Object& s_mass = constants[29];
constexpr py::Object& s_enumerate = constants[30];
constexpr py::Object& s_range = constants[31];
constexpr py::Object& s_len = constants[33];
constexpr py::Object& s_SOFTENING = constants[34];
constexpr py::Object& s_math = constants[35];
constexpr py::Object& s_sqrt = constants[36];
constexpr py::Object& s_Lcg = constants[38];
constexpr py::Object& k_912367451 = constants[39];  // = 912367451
constexpr py::Object& s_BODY_COUNT = constants[40];
constexpr py::Object& s_STEPS_PER_SCALE = constants[41];
constexpr py::Object& s_step = constants[42];
constexpr py::Object& s_TIME_STEP = constants[43];
constexpr py::Object& s_kinetic_energy = constants[44];
constexpr py::Object& k_15e = constants[45];  // = '.15e'
constexpr py::Object& k = constants[46];      // = ' '
constexpr py::Object& s_moment_of_inertia = constants[47];
constexpr py::Object& s_Body = constants[48];

py::Object global_values[13];
py::Module module{constants, global_values};
constexpr py::Global g_enumerate{module, 0, s_enumerate};
constexpr py::Global g_range{module, 1, s_range};
constexpr py::Global g_len{module, 2, s_len};
constexpr py::Global g_SOFTENING{module, 3, s_SOFTENING};
constexpr py::Global g_math{module, 4, s_math};
constexpr py::Global g_Lcg{module, 5, s_Lcg};
constexpr py::Global g_BODY_COUNT{module, 6, s_BODY_COUNT};
constexpr py::Global g_STEPS_PER_SCALE{module, 7, s_STEPS_PER_SCALE};
constexpr py::Global g_step{module, 8, s_step};
constexpr py::Global g_TIME_STEP{module, 9, s_TIME_STEP};
constexpr py::Global g_kinetic_energy{module, 10, s_kinetic_energy};
constexpr py::Global g_moment_of_inertia{module, 11, s_moment_of_inertia};
constexpr py::Global g_Body{module, 12, s_Body};

py::Object Lcg_init(py::Call call, py::Object self, py::Object seed);
extern py::Function Lcg_init_info;
py::Result<double> Lcg_uniform(py::Call call, py::Object self, double low, double high);
extern py::Function Lcg_uniform_info;
py::Object Body_init(py::Call call, py::Object self, py::Object rng);
extern py::Function Body_init_info;
py::Object step(py::Call call, py::Object bodies, double dt);
extern py::Function step_info;
py::Result<double> kinetic_energy(py::Call call, py::Object bodies);
extern py::Function kinetic_energy_info;
py::Result<double> moment_of_inertia(py::Call call, py::Object bodies);
extern py::Function moment_of_inertia_info;
py::Object run(py::Call call, int64_t scale);
extern py::Function run_info;
py::Object run_listcomp(py::Call call, py::Object argument0);
extern py::Function run_listcomp_info;

// Lcg.__init__, at line 12.
py::Object Lcg_init(py::Call call, py::Object self, py::Object seed) {
  static py::Attribute a_state{s_state};
  py::Leaf<2> frame(call, Lcg_init_info, {self, seed});
  // 13: self.state: int = seed
  if (!py::init_field(self, a_state, seed)) return frame.leave(0);
  return py::retain(Py_None);
}

constexpr py::Site Lcg_init_sites[] = {{2, 13, 0, ""}};
py::Function Lcg_init_info{module, 4, py::entry<Lcg_init, Lcg_init_info>, Lcg_init_sites};

// Lcg.uniform, at line 15.
py::Result<double> Lcg_uniform(py::Call call, py::Object self, double low, double high) {
  static py::Field f_state{s_state};
  static py::Shape<py::Use::Write, f_state> shape_Lcg;
  py::Leaf<1> frame(call, Lcg_uniform_info, {self});
  // 16: self.state = self.state * 48271 % 2147483647
  py::Fields fields = shape_Lcg.of(self);
  py::Object t1;
  int64_t t2;
  int64_t t3;
  if (!(t1 = py::peek_field(fields, self, f_state)) || !py::unbox(t1, t2) ||
      !py::mul_mod(t2, 48271, 2147483647, t3) || !py::update_field(fields, self, f_state, t3))
    return frame.leave(0, low, high);
  // 17: return low + (high - low) * (self.state / 2147483647)
  double t4;
  if (!py::true_div(t3, 2147483647, t4)) return frame.leave(1, low, high);
  return low + (high - low) * t4;
}

constexpr py::Site Lcg_uniform_sites[] = {{2, 16, 0, "1 2"}, {38, 17, 0, "1 2"}};
py::Function Lcg_uniform_info{module, 5, py::entry<Lcg_uniform, Lcg_uniform_info>,
                              Lcg_uniform_sites};

// Body.__init__, at line 21.
py::Object Body_init(py::Call call, py::Object self, py::Object rng) {
  static py::Attribute a_uniform{s_uniform};
  static py::Attribute a_x{s_x};
  static py::Attribute a_y{s_y};
  static py::Attribute a_z{s_z};
  static py::Attribute a_vx{s_vx};
  static py::Attribute a_vy{s_vy};
  static py::Attribute a_vz{s_vz};
  static py::Attribute a_mass{s_mass};
  static py::Field f_state{s_state};
  static py::Shape<py::Use::Write, f_state> shape_Lcg;
  py::Leaf<2> frame(call, Body_init_info, {self, rng});
  // 22: self.x: float = rng.uniform(-2.0, 2.0)
  py::Object t1;
  if (!(t1 = py::peek_method(rng, a_uniform)) ||
      !py::expect_inlined<Lcg_uniform, Lcg_uniform_info>(frame.thread(), t1))
    return frame.leave(0);
  py::Fields fields = shape_Lcg.of(rng);
  py::Object t2;
  int64_t t3;
  int64_t t4;
  double t5;
  if (!(t2 = py::peek_field(fields, rng, f_state)) || !py::unbox(t2, t3) ||
      !py::mul_mod(t3, 48271, 2147483647, t4) || !py::true_div(t4, 2147483647, t5))
    return frame.leave(0);
  double t6 = -2.0 + (2.0 - -2.0) * t5;
  if (!py::update_field(fields, rng, f_state, t4)) return frame.leave(0);
  if (!py::init_field(self, a_x, t6)) return frame.leave(1, t6);
  // 23: self.y: float = rng.uniform(-2.0, 2.0)
  int64_t t7;
  double t8;
  if (!py::mul_mod(t4, 48271, 2147483647, t7) || !py::true_div(t7, 2147483647, t8))
    return frame.leave(2);
  double t9 = -2.0 + (2.0 - -2.0) * t8;
  if (!py::update_field(fields, rng, f_state, t7)) return frame.leave(2);
  if (!py::init_field(self, a_y, t9)) return frame.leave(3, t9);
  // 24: self.z: float = rng.uniform(-2.0, 2.0)
  int64_t t10;
  double t11;
  if (!py::mul_mod(t7, 48271, 2147483647, t10) || !py::true_div(t10, 2147483647, t11))
    return frame.leave(4);
  double t12 = -2.0 + (2.0 - -2.0) * t11;
  if (!py::update_field(fields, rng, f_state, t10)) return frame.leave(4);
  if (!py::init_field(self, a_z, t12)) return frame.leave(5, t12);
  // 25: self.vx: float = rng.uniform(-0.5, 0.5)
  int64_t t13;
  double t14;
  if (!py::mul_mod(t10, 48271, 2147483647, t13) || !py::true_div(t13, 2147483647, t14))
    return frame.leave(6);
  double t15 = -0.5 + (0.5 - -0.5) * t14;
  if (!py::update_field(fields, rng, f_state, t13)) return frame.leave(6);
  if (!py::init_field(self, a_vx, t15)) return frame.leave(7, t15);
  // 26: self.vy: float = rng.uniform(-0.5, 0.5)
  int64_t t16;
  double t17;
  if (!py::mul_mod(t13, 48271, 2147483647, t16) || !py::true_div(t16, 2147483647, t17))
    return frame.leave(8);
  double t18 = -0.5 + (0.5 - -0.5) * t17;
  if (!py::update_field(fields, rng, f_state, t16)) return frame.leave(8);
  if (!py::init_field(self, a_vy, t18)) return frame.leave(9, t18);
  // 27: self.vz: float = rng.uniform(-0.5, 0.5)
  int64_t t19;
  double t20;
  if (!py::mul_mod(t16, 48271, 2147483647, t19) || !py::true_div(t19, 2147483647, t20))
    return frame.leave(10);
  double t21 = -0.5 + (0.5 - -0.5) * t20;
  if (!py::update_field(fields, rng, f_state, t19)) return frame.leave(10);
  if (!py::init_field(self, a_vz, t21)) return frame.leave(11, t21);
  // 28: self.mass: float = rng.uniform(0.5, 1.5)
  int64_t t22;
  double t23;
  if (!py::mul_mod(t19, 48271, 2147483647, t22) || !py::true_div(t22, 2147483647, t23))
    return frame.leave(12);
  double t24 = 0.5 + (1.5 - 0.5) * t23;
  if (!py::update_field(fields, rng, f_state, t22)) return frame.leave(12);
  if (!py::init_field(self, a_mass, t24)) return frame.leave(13, t24);
  return py::retain(Py_None);
}

constexpr py::Site Body_init_sites[] = {
    {2, 22, 0, ""},    {44, 22, 1, "2"},  {56, 23, 0, ""},   {98, 23, 1, "2"}, {110, 24, 0, ""},
    {152, 24, 1, "2"}, {164, 25, 0, ""},  {206, 25, 1, "2"}, {218, 26, 0, ""}, {260, 26, 1, "2"},
    {272, 27, 0, ""},  {314, 27, 1, "2"}, {326, 28, 0, ""},  {368, 28, 1, "2"}};
py::Function Body_init_info{module, 6, py::entry<Body_init, Body_init_info>, Body_init_sites};

// step, at line 31.
py::Object step(py::Call call, py::Object bodies, double dt) {
  static py::Attribute a_sqrt{s_sqrt};
  static py::Field f_x{s_x}, f_y{s_y}, f_z{s_z}, f_vx{s_vx}, f_vy{s_vy}, f_vz{s_vz}, f_mass{s_mass};
  static py::Shape<py::Use::Write, f_x, f_y, f_z, f_vx, f_vy, f_vz, f_mass> shape_Body;
  py::Frame<14, 1, 3, 5, 13> frame(call, step_info, {bodies});
  py::Local a = frame.local(3);
  py::Local b = frame.local(5);
  py::Local body = frame.local(13);
  // 32: for i, a in enumerate(bodies):
  py::Object t1;
  py::Loop loop;
  if (!(t1 = py::peek_global(g_enumerate)) || !py::expect_builtin(t1, py::builtin::enumerate) ||
      !(loop = py::sequence_loop(bodies)))
    return frame.leave(0, dt);
  loop.enumerate(0L);
  while (loop.next_sequence()) {
    py::Object t2 = loop.peek();
    int64_t i = loop.number();
    frame.at(42);
    a = py::retain(t2);
    // 33: for j in range(i + 1, len(bodies)):
    py::Object t3;
    int64_t t4;
    py::Object t5;
    if (!(t3 = py::peek_global(g_range)) || !py::add(i, 1, t4) || !(t5 = py::peek_global(g_len)) ||
        !py::expect_builtin(t5, py::builtin::len) || !py::expect_list(bodies))
      return frame.leave(1, dt, i, loop);
    int64_t t6 = py::list_length(bodies);
    if (!py::expect_builtin(t3, py::builtin::range)) return frame.leave(1, dt, i, loop);
    py::Range loop_2 = py::Range(t4, t6);
    // 35: dx = b.x - a.x
    py::Fields fields = shape_Body.of(a);
    py::Object t7;
    double t8;
    py::Object t9;
    double t10;
    py::Object t11;
    double t12;
    py::Object t13;
    double t14;
    py::Object t15;
    py::Object t16;
    if (!(t7 = py::peek_field(fields, a, f_x)) || !py::unbox_real(t7, t8) ||
        !(t9 = py::peek_field(fields, a, f_y)) || !py::unbox_real(t9, t10) ||
        !(t11 = py::peek_field(fields, a, f_z)) || !py::unbox_real(t11, t12) ||
        !(t13 = py::peek_global(g_SOFTENING)) || !py::unbox_real(t13, t14) ||
        !(t15 = py::peek_global(g_math)) || !(t16 = py::peek_module_attr(t15, a_sqrt)) ||
        !py::expect_builtin(t16, py::builtin::math_sqrt))
      return frame.leave(2, dt, loop, loop_2);
    // 41: on_b = pull * a.mass
    py::Fields fields_2 = shape_Body.of(a);
    py::Object t17;
    double t18;
    if (!(t17 = py::peek_field(fields_2, a, f_mass)) || !py::unbox_real(t17, t18))
      return frame.leave(2, dt, loop, loop_2);
    // 33: for j in range(i + 1, len(bodies)):
    while (loop_2.next()) {
      int64_t j = loop_2.item();
      // 34: b = bodies[j]
      py::Object t19;
      if (!(t19 = py::list_at(bodies, j)) || !py::expect_quiet_store(b, t19))
        return frame.leave(3, dt, j, loop, loop_2);
      b = py::retain(t19);
      // 35: dx = b.x - a.x
      py::Fields fields_3 = shape_Body.of(b);
      py::Object t20;
      double t21;
      if (!(t20 = py::peek_field(fields_3, b, f_x)) || !py::unbox(t20, t21))
        return frame.leave(4, dt, loop, loop_2);
      double dx = t21 - t8;
      // 36: dy = b.y - a.y
      py::Object t22;
      double t23;
      if (!(t22 = py::peek_field(fields_3, b, f_y)) || !py::unbox(t22, t23))
        return frame.leave(5, dt, dx, loop, loop_2);
      double dy = t23 - t10;
      // 37: dz = b.z - a.z
      py::Object t24;
      double t25;
      if (!(t24 = py::peek_field(fields_3, b, f_z)) || !py::unbox(t24, t25))
        return frame.leave(6, dt, dx, dy, loop, loop_2);
      double dz = t25 - t12;
      // 38: squared = dx * dx + dy * dy + dz * dz + SOFTENING
      double squared = dx * dx + dy * dy + dz * dz + t14;
      // 39: pull = dt / (squared * math.sqrt(squared))
      double t26;
      double pull;
      if (!py::sqrt(squared, t26) || !py::true_div(dt, squared * t26, pull))
        return frame.leave(7, dt, dx, dy, dz, squared, loop, loop_2);
      // 40: on_a = pull * b.mass
      py::Fields fields_4 = shape_Body.of(b);
      py::Object t27;
      double t28;
      if (!(t27 = py::peek_field(fields_4, b, f_mass)) || !py::unbox_real(t27, t28))
        return frame.leave(8, dt, dx, dy, dz, pull, loop, loop_2);
      double on_a = pull * t28;
      // 41: on_b = pull * a.mass
      double on_b = pull * t18;
      // 42: a.vx += dx * on_a
      py::Object t29;
      double t30;
      if (!(t29 = py::peek_field(fields_2, a, f_vx)) || !py::unbox_real(t29, t30) ||
          !py::update_field(fields_2, a, f_vx, t30 + dx * on_a))
        return frame.leave(9, dt, dx, dy, dz, on_a, on_b, loop, loop_2);
      // 43: a.vy += dy * on_a
      py::Object t31;
      double t32;
      if (!(t31 = py::peek_field(fields_2, a, f_vy)) || !py::unbox_real(t31, t32) ||
          !py::update_field(fields_2, a, f_vy, t32 + dy * on_a))
        return frame.leave(10, dt, dx, dy, dz, on_a, on_b, loop, loop_2);
      // 44: a.vz += dz * on_a
      py::Object t33;
      double t34;
      if (!(t33 = py::peek_field(fields_2, a, f_vz)) || !py::unbox_real(t33, t34) ||
          !py::update_field(fields_2, a, f_vz, t34 + dz * on_a))
        return frame.leave(11, dt, dx, dy, dz, on_a, on_b, loop, loop_2);
      // 45: b.vx -= dx * on_b
      py::Object t35;
      double t36;
      if (!(t35 = py::peek_field(fields_4, b, f_vx)) || !py::unbox_real(t35, t36) ||
          !py::update_field(fields_4, b, f_vx, t36 - dx * on_b))
        return frame.leave(12, dt, dx, dy, dz, on_b, loop, loop_2);
      // 46: b.vy -= dy * on_b
      py::Object t37;
      double t38;
      if (!(t37 = py::peek_field(fields_4, b, f_vy)) || !py::unbox_real(t37, t38) ||
          !py::update_field(fields_4, b, f_vy, t38 - dy * on_b))
        return frame.leave(13, dt, dy, dz, on_b, loop, loop_2);
      // 47: b.vz -= dz * on_b
      py::Object t39;
      double t40;
      if (!(t39 = py::peek_field(fields_4, b, f_vz)) || !py::unbox_real(t39, t40) ||
          !py::update_field(fields_4, b, f_vz, t40 - dz * on_b))
        return frame.leave(14, dt, dz, on_b, loop, loop_2);
    }
    if (!frame.poll(592)) {
      py::release(loop);
      return frame.fail();
    }
  }
  py::release(loop);
  // 48: for body in bodies:
  py::Loop loop_3;
  if (!(loop_3 = py::sequence_loop(bodies))) return frame.leave(15, dt);
  while (loop_3.next_sequence()) {
    frame.at(600);
    body = py::retain(loop_3.peek());
    // 49: body.x += body.vx * dt
    py::Fields fields_5 = shape_Body.of(body);
    py::Object t41;
    py::Object t42;
    double t43;
    double t44;
    if (!(t41 = py::peek_field(fields_5, body, f_x)) ||
        !(t42 = py::peek_field(fields_5, body, f_vx)) || !py::unbox(t42, t43) ||
        !py::unbox_real(t41, t44) || !py::update_field(fields_5, body, f_x, t44 + t43 * dt))
      return frame.leave(16, dt, loop_3);
    // 50: body.y += body.vy * dt
    py::Object t45;
    py::Object t46;
    double t47;
    double t48;
    if (!(t45 = py::peek_field(fields_5, body, f_y)) ||
        !(t46 = py::peek_field(fields_5, body, f_vy)) || !py::unbox(t46, t47) ||
        !py::unbox_real(t45, t48) || !py::update_field(fields_5, body, f_y, t48 + t47 * dt))
      return frame.leave(17, dt, loop_3);
    // 51: body.z += body.vz * dt
    py::Object t49;
    py::Object t50;
    double t51;
    double t52;
    if (!(t49 = py::peek_field(fields_5, body, f_z)) ||
        !(t50 = py::peek_field(fields_5, body, f_vz)) || !py::unbox(t50, t51) ||
        !py::unbox_real(t49, t52) || !py::update_field(fields_5, body, f_z, t52 + t51 * dt))
      return frame.leave(18, dt, loop_3);
  }
  py::release(loop_3);
  // 48: for body in bodies:
  return py::retain(Py_None);
}

constexpr py::Site step_sites[] = {{2, 32, 0, "1"},
                                   {44, 33, 1, "1 2 14"},
                                   {108, 33, 2, "1 14 15"},
                                   {112, 34, 2, "1 4 14 15"},
                                   {128, 35, 2, "1 14 15"},
                                   {158, 36, 2, "1 6 14 15"},
                                   {188, 37, 2, "1 6 7 14 15"},
                                   {268, 39, 2, "1 6 7 8 9 14 15"},
                                   {320, 40, 2, "1 6 7 8 10 14 15"},
                                   {360, 42, 2, "1 6 7 8 11 12 14 15"},
                                   {398, 43, 2, "1 6 7 8 11 12 14 15"},
                                   {436, 44, 2, "1 6 7 8 11 12 14 15"},
                                   {474, 45, 2, "1 6 7 8 12 14 15"},
                                   {512, 46, 2, "1 7 8 12 14 15"},
                                   {550, 47, 2, "1 8 12 14 15"},
                                   {594, 48, 0, "1"},
                                   {602, 49, 1, "1 14"},
                                   {650, 50, 1, "1 14"},
                                   {698, 51, 1, "1 14"}};
py::Function step_info{module, 7, py::entry<step, step_info>, step_sites};

// kinetic_energy, at line 54.
py::Result<double> kinetic_energy(py::Call call, py::Object bodies) {
  static py::Field f_vx{s_vx}, f_vy{s_vy}, f_vz{s_vz}, f_mass{s_mass};
  static py::Shape<py::Use::Read, f_vx, f_vy, f_vz, f_mass> shape_Body;
  py::Frame<3, 1, 2> frame(call, kinetic_energy_info, {bodies});
  py::Local b = frame.local(2);
  // 56: for b in bodies:
  py::Loop loop;
  if (!(loop = py::sequence_loop(bodies))) return frame.leave(0, 0.0);
  double total = 0.0;
  while (loop.next_sequence()) {
    frame.at(12);
    b = py::retain(loop.peek());
    // 57: total += 0.5 * b.mass * (b.vx * b.vx + b.vy * b.vy + b.vz * b.vz)
    py::Fields fields = shape_Body.of(b);
    py::Object t1;
    double t2;
    py::Object t3;
    double t4;
    py::Object t5;
    double t6;
    py::Object t7;
    double t8;
    if (!(t1 = py::peek_field(fields, b, f_mass)) || !py::unbox_real(t1, t2) ||
        !(t3 = py::peek_field(fields, b, f_vx)) || !py::unbox(t3, t4) ||
        !(t5 = py::peek_field(fields, b, f_vy)) || !py::unbox(t5, t6) ||
        !(t7 = py::peek_field(fields, b, f_vz)) || !py::unbox(t7, t8))
      return frame.leave(1, total, loop);
    total = total + 0.5 * t2 * (t4 * t4 + t6 * t6 + t8 * t8);
  }
  py::release(loop);
  // 58: return total
  return total;
}

constexpr py::Site kinetic_energy_sites[] = {{6, 56, 0, "1"}, {14, 57, 1, "1 3"}};
py::Function kinetic_energy_info{module, 8, py::entry<kinetic_energy, kinetic_energy_info>,
                                 kinetic_energy_sites};

// moment_of_inertia, at line 61.
py::Result<double> moment_of_inertia(py::Call call, py::Object bodies) {
  static py::Field f_x{s_x}, f_y{s_y}, f_z{s_z}, f_mass{s_mass};
  static py::Shape<py::Use::Read, f_x, f_y, f_z, f_mass> shape_Body;
  py::Frame<3, 1, 2> frame(call, moment_of_inertia_info, {bodies});
  py::Local b = frame.local(2);
  // 63: for b in bodies:
  py::Loop loop;
  if (!(loop = py::sequence_loop(bodies))) return frame.leave(0, 0.0);
  double total = 0.0;
  while (loop.next_sequence()) {
    frame.at(12);
    b = py::retain(loop.peek());
    // 64: total += b.mass * (b.x * b.x + b.y * b.y + b.z * b.z)
    py::Fields fields = shape_Body.of(b);
    py::Object t1;
    py::Object t2;
    double t3;
    py::Object t4;
    double t5;
    py::Object t6;
    double t7;
    double t8;
    if (!(t1 = py::peek_field(fields, b, f_mass)) || !(t2 = py::peek_field(fields, b, f_x)) ||
        !py::unbox(t2, t3) || !(t4 = py::peek_field(fields, b, f_y)) || !py::unbox(t4, t5) ||
        !(t6 = py::peek_field(fields, b, f_z)) || !py::unbox(t6, t7) || !py::unbox_real(t1, t8))
      return frame.leave(1, total, loop);
    total = total + t8 * (t3 * t3 + t5 * t5 + t7 * t7);
  }
  py::release(loop);
  // 65: return total
  return total;
}

constexpr py::Site moment_of_inertia_sites[] = {{6, 63, 0, "1"}, {14, 64, 1, "1 3"}};
py::Function moment_of_inertia_info{module, 9, py::entry<moment_of_inertia, moment_of_inertia_info>,
                                    moment_of_inertia_sites};

// run, at line 68.
py::Object run(py::Call call, int64_t scale) {
  static py::Maker new_Lcg{"state"};
  py::Frame<4, 0, 1, 3> frame(call, run_info);
  py::Local bodies = frame.local(1);
  py::Local rng = frame.local(3);
  py::Object t1 = py::make_cell(rng);
  if (!t1) {
    frame.at(0);
    return frame.fail();
  }
  rng = t1;
  // 69: rng = Lcg(912_367_451)
  py::Object t2;
  if (!(t2 = py::peek_global(g_Lcg))) return frame.leave(0, scale);
  py::Object t3 = py::retain(t2);
  py::Object t4;
  if (!new_Lcg.accepts(frame.thread(), t3) || !(t4 = new_Lcg.make(t3, k_912367451))) {
    py::release(t3);
    return frame.leave(0, scale);
  }
  py::release(t3);
  frame.at(32);
  py::store_cell(rng, t4);
  // 70: bodies = [Body(rng) for _ in range(BODY_COUNT)]
  py::Object t5 = py::make_tuple(py::retain(rng));
  if (!t5) {
    frame.at(36);
    return frame.fail();
  }
  py::Object t6 = py::make_function(frame, code_run_listcomp);
  if (!t6) {
    frame.at(40);
    py::release(t5);
    return frame.fail();
  }
  py::set_closure(t6, t5);
  py::Object t7;
  py::Object t8;
  if (!(t7 = py::peek_global(g_range)) || !(t8 = py::peek_global(g_BODY_COUNT)) ||
      !py::expect_same(t8, k_8) || !py::expect_builtin(t7, py::builtin::range))
    return frame.leave(1, scale, py::stolen(t6));
  py::Range loop = py::Range(0L, 8L);
  py::Object t9 = loop.into_iterator();
  frame.at(86);
  py::Object t10 = py::call<run_listcomp, run_listcomp_info>(frame, t6, py::stolen(t9));
  if (!t10) return frame.fail();
  bodies = t10;
  // 71: for _ in range(STEPS_PER_SCALE * scale):
  py::Object t11;
  py::Object t12;
  int64_t t13;
  if (!(t11 = py::peek_global(g_range)) || !(t12 = py::peek_global(g_STEPS_PER_SCALE)) ||
      !py::expect_same(t12, k_6000) || !py::mul(6000, scale, t13) ||
      !py::expect_builtin(t11, py::builtin::range))
    return frame.leave(2, scale);
  py::Range loop_2 = py::Range(0, t13);
  while (loop_2.next()) {
    // 72: step(bodies, TIME_STEP)
    py::Object t14;
    py::Object t15;
    double t16;
    if (!(t14 = py::peek_global(g_step)) || !(t15 = py::peek_global(g_TIME_STEP)) ||
        !py::unbox_non_nan(t15, t16))
      return frame.leave(3, loop_2);
    frame.at(178);
    py::Object t17 = py::call<step, step_info>(frame, py::retain(t14), bodies, t16);
    if (!t17) return frame.fail();
    py::release(t17);
    if (!frame.poll(190)) return frame.fail();
  }
  // 73: return f"{kinetic_energy(bodies):.15e} {moment_of_inertia(bodies):.15e}"
  py::Object t18;
  if (!(t18 = py::peek_global(g_kinetic_energy))) return frame.leave(4);
  frame.at(210);
  py::Result<double> t19 =
      py::call<kinetic_energy, kinetic_energy_info>(frame, py::retain(t18), bodies);
  if (!t19) return frame.fail();
  double t20;
  if (!py::unbox_non_nan(t19, t20)) return frame.leave(5, t19);
  py::Object t21 = py::box(t20);
  frame.at(222);
  py::Object t22 = py::format(t21, k_15e);
  py::release(t21);
  if (!t22) return frame.fail();
  py::Object t23;
  if (!(t23 = py::peek_global(g_moment_of_inertia))) return frame.leave(6, py::stolen(t22));
  frame.at(244);
  py::Result<double> t24 =
      py::call<moment_of_inertia, moment_of_inertia_info>(frame, py::retain(t23), bodies);
  if (!t24) {
    py::release(t22);
    return frame.fail();
  }
  double t25;
  if (!py::unbox_non_nan(t24, t25)) return frame.leave(7, py::stolen(t22), k, t24);
  py::Object t26 = py::box(t25);
  frame.at(256);
  py::Object t27 = py::format(t26, k_15e);
  py::release(t26);
  if (!t27) {
    py::release(t22);
    return frame.fail();
  }
  py::Object t28 = py::concat(t22, k, t27);
  py::release(t22, t27);
  if (!t28) {
    frame.at(258);
    return frame.fail();
  }
  return t28;
}

constexpr py::Site run_sites[] = {{4, 69, 0, "0"},   {42, 70, 1, "0 4"},   {98, 71, 0, "0"},
                                  {148, 72, 1, "4"}, {192, 73, 0, ""},     {220, 73, 1, "4"},
                                  {224, 73, 1, "4"}, {254, 73, 3, "4 5 6"}};
py::Function run_info{module, 10, py::entry<run, run_info>, run_sites};

// run.<locals>.<listcomp>, at line 70.
py::Object run_listcomp(py::Call call, py::Object argument0) {
  py::Frame<3, 1> frame(call, run_listcomp_info, {argument0});
  py::Object rng = call.free_cell(0);
  frame.lend(2, rng);
  // 70: bodies = [Body(rng) for _ in range(BODY_COUNT)]
  py::Object t1 = py::make_list();
  if (!t1) {
    frame.at(4);
    return frame.fail();
  }
  py::Loop loop = py::Loop(py::retain(argument0));
  while (true) {
    bool t2;
    if (!py::iterators::range::step(loop.source(), t2)) return frame.leave(0, py::stolen(t1), loop);
    if (!t2) break;
    int64_t unnamed = py::iterators::range::number(loop.source());
    py::Object t3;
    if (!(t3 = py::peek_global(g_Body))) return frame.leave(1, py::stolen(t1), loop, unnamed);
    py::Object t4 = py::retain(t3);
    py::Object t5;
    if (!(t5 = py::peek_cell(rng))) {
      py::release(t4);
      return frame.leave(1, py::stolen(t1), loop, unnamed);
    }
    py::Object t6 = py::retain(t5);
    frame.at(30);
    py::Object t7 = py::construct<Body_init, Body_init_info>(frame, t4, t6);
    py::release(t4, t6);
    if (!t7) {
      py::release(loop, t1);
      return frame.fail();
    }
    if (!py::append(t1, t7)) {
      frame.at(40);
      py::release(loop, t1);
      return frame.fail();
    }
    if (!frame.poll(42)) {
      py::release(loop, t1);
      return frame.fail();
    }
  }
  frame.at(8);
  py::iterators::finish(loop.source());
  py::release(loop);
  return t1;
}

constexpr py::Site run_listcomp_sites[] = {{8, 70, 2, "3 4"}, {10, 70, 3, "3 4 5"}};
py::Function run_listcomp_info{module, 11, py::entry<run_listcomp, run_listcomp_info>,
                               run_listcomp_sites};

py::Function* const functions[] = {&Lcg_init_info, &Lcg_uniform_info,    &Body_init_info,
                                   &step_info,     &kinetic_energy_info, &moment_of_inertia_info,
                                   &run_info,      &run_listcomp_info};

// The module's bytecode and constants. Its body runs from here, and so does a call that exits.
// clang-format off
constexpr char module_image[] = "...";
// clang-format on

}  // namespace
}  // namespace compiled

PYBIND11_MODULE(nbody, extension) {
  compiled::module.load(extension,
                        std::string_view(compiled::module_image, sizeof compiled::module_image - 1),
                        compiled::functions);
}
