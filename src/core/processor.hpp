// Which of Highway's instruction sets this processor runs. Highway's own dispatch lives in libhwy, whose start-up
// calibrates a timer for longer than a whole `nimber solve` takes.
#pragma once

#if defined(__x86_64__) || defined(__i386__)
namespace nimber {

inline bool has_sse4() {
  return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
}

inline bool has_avx2() {
  return has_sse4() && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
}

inline bool has_avx3() {
  return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
}

}  // namespace nimber
#endif
