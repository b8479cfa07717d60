/* Made by polyradix: see {{ header }}. A field element is N words, the least significant first. */

#include "{{ header }}"
{{ aliases }}
/* Inlining would merge frames, and void the bound on the stack. A profiler's hook would save secrets beyond it. */
#ifdef __GNUC__
#define ROUTINE static __attribute__((noinline, no_instrument_function))
#define INLINE static inline __attribute__((always_inline, no_instrument_function, unused))
#else
#define ROUTINE static
#define INLINE static inline
#endif
//% if has_assembly

//% if target == "rv32im"
#if !defined(__GNUC__) || !defined(__riscv_mul) || __riscv_xlen != 32 || defined(__riscv_32e)
#error "this file needs GCC or Clang, and RV32IM; --target portable runs anywhere"
//% elif target == "cortex-m0"
#if !defined(__GNUC__) || !defined(__thumb__) || __ARM_ARCH < 6
#error "this file needs GCC or Clang, and ARMv6-M; --target portable runs anywhere"
//% else
#if !defined(__GNUC__) || !defined(__thumb2__) || !defined(__ARM_FEATURE_DSP)
#error "this file needs GCC or Clang, and Thumb-2 with UMAAL; --target portable runs anywhere"
//% endif
#endif

/* Compilers put canaries and hooks even into a naked function, so each routine is assembled whole, in a section of its
 * own. Their holder is never called, and only lends them the core's features, which Clang's link-time optimisation
 * denies to assembly outside a function. A name is global because that optimisation may move its callers to another
 * object. */
#define HOLDER static __attribute__((used))
//% if target == "rv32im"
#define BEGIN(name) \
    ".pushsection .text." name ",\"ax\",@progbits\n.p2align 2\n" \
    ".global " name "\n.hidden " name "\n.type " name ",@function\n" name ":\n"
//% else
#define BEGIN(name) \
    ".pushsection .text." name ",\"ax\",%progbits\n.syntax unified\n.thumb\n.p2align 2\n" \
    ".global " name "\n.hidden " name "\n.type " name ",%function\n.thumb_func\n" name ":\n"
//% endif
#define END(name) ".size " name ",.-" name "\n.popsection\n"
#define ASSEMBLY __attribute__((visibility("hidden")))
#pragma GCC diagnostic ignored "-Woverlength-strings"
//% endif

//% if is_constant_time
/* Unrolled loops spill secrets into frames that outgrow the wipe, and no macro tells -O3 from -O2. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC push_options
#pragma GCC optimize("O2", "no-unroll-loops", "no-peel-loops")
#define HAS_OWN_OPTIONS
#endif

{{ definitions }}

#ifdef HAS_OWN_OPTIONS
#pragma GCC pop_options
#endif
//% else
{{ definitions }}
//% endif
