// Two functions of GCC's library that solutions use, for Clang's library, which lacks them.
#ifdef __cplusplus
#include <algorithm>
#include <numeric>
#ifdef _LIBCPP_VERSION
namespace std {
template <class T> T gnu_gcd(T a, T b) { return b == 0 ? a : gnu_gcd<T>(b, a % b); }
template <class T> T gnu_lg(T n) { return 63 - __builtin_clzll(n); }
}  // namespace std
#define __gcd gnu_gcd
#define __lg gnu_lg
#endif
#endif
#line 1
