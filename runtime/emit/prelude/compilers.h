// What the compiler offers, and the options under which no function here could keep its results.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||                         \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "these functions need exact arithmetic: build without -ffast-math, -Ofast and their parts"
#endif
#if (defined(__i386__) && !defined(__SSE2_MATH__)) ||                                                                  \
    (defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16)
#error "these functions need exact arithmetic, and x87 rounds twice: build with -msse2 -mfpmath=sse"
#endif
#if !defined(__GNUC__) && !defined(__clang__) && !defined(__CUDA_ARCH__)
#error "these functions need gcc, Clang or nvcc"
#endif
typedef char __clc_build_without_fsingle_precision_constant[sizeof 1.0 == 8 ? 1 : -1];

// gcc may call the C library for fma and rint unless it optimises for speed.
#if defined(__CUDA_ARCH__)
#define __CLC_ON_NVIDIA
#define __CLC_HAS_EXACT_INSTRUCTIONS
#elif defined(__AMDGCN__) && (defined(__HIP_DEVICE_COMPILE__) || !defined(__HIP__))
#define __CLC_ON_AMD
#else
#define __CLC_ON_HOST
#if (defined(__FMA__) || defined(__aarch64__) || (defined(__FP_FAST_FMA) && defined(__FP_FAST_FMAF))) &&               \
    (defined(__clang__) || (defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)))
#define __CLC_HAS_EXACT_INSTRUCTIONS
#endif
#endif

#if defined(__CUDACC__) && !defined(__clang__)
#define __CLC_STATIC static __host__ __device__
#elif defined(__CUDA__) || defined(__HIP__)
#define __CLC_STATIC static __attribute__((host, device))
#else
#define __CLC_STATIC static
#endif

// A loop vectorises only if all that it calls is inlined. CUDA's headers make a macro of __noinline__.
#if defined(__CUDACC_RTC__)
#define __CLC_INLINE __CLC_STATIC __forceinline__
#define __CLC_CALLED __CLC_STATIC __noinline__
#elif defined(__OPTIMIZE__) || defined(__CUDACC__)
#define __CLC_INLINE __CLC_STATIC inline __attribute__((__always_inline__, __unused__))
#define __CLC_CALLED __CLC_STATIC __attribute__((noinline, __unused__))
#else
#define __CLC_INLINE __CLC_STATIC inline __attribute__((__unused__))
#define __CLC_CALLED __CLC_INLINE
#endif

// A few functions have a rare path, as sin has for huge angles. Clang vectorises a loop by running that path in every
// lane. gcc will not, since the path could trap. So there a function skips the path and notes that it was due, and then
// calls a mender, which has a vector clone and recomputes the noted lanes.
#if defined(__CLC_ON_HOST) && defined(__clang__)
#define __CLC_RARE_PATH __CLC_INLINE
#else
#define __CLC_RARE_PATH __CLC_CALLED
#endif
#if !defined(__clang__) && !defined(__CUDACC__) && defined(__OPTIMIZE__) && __GNUC__ >= 9 &&                           \
    (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__))
#define __CLC_MENDER static __attribute__((__simd__("notinbranch"), __const__, __nothrow__, noinline, __unused__))
#endif

#ifdef __cplusplus
typedef bool __clc_bool;
#define __CLC_NOW nullptr
#else
typedef _Bool __clc_bool;
#define __CLC_NOW 0
#endif
typedef unsigned char __clc_u8;
typedef unsigned short __clc_u16;
typedef unsigned __clc_u32;
typedef unsigned long long __clc_u64;
typedef signed char __clc_s8;
typedef short __clc_s16;
typedef int __clc_s32;
typedef long long __clc_s64;
typedef float __clc_f32;
typedef double __clc_f64;

// Whether to take a rare path now. Unless `_due` is __CLC_NOW, the path is only noted there.
__CLC_INLINE __clc_bool __clc_rarely(__clc_bool _c, __clc_bool *_due)
{
    if (_due) {
        *_due |= _c;
        return 0;
    }
#ifdef __CLC_ON_HOST
    return __builtin_expect(_c, 0) != 0;
#else
    return _c;
#endif
}
