/* What hardening and profiling flags expect of the firmware around the emitted code. */

#define HOOK __attribute__((used, no_instrument_function, no_stack_protector))

__attribute__((used)) const unsigned long __stack_chk_guard = 0x5ca1ab1e;

HOOK void __stack_chk_fail(void) {
    __builtin_trap();
}

HOOK void __cyg_profile_func_enter(void *function, void *caller) {
    (void)function, (void)caller;
}

HOOK void __cyg_profile_func_exit(void *function, void *caller) {
    (void)function, (void)caller;
}

#ifdef __thumb2__
/* Its caller has pushed lr, which it must take back. */
__asm__(".text\n.global __gnu_mcount_nc\n.thumb_func\n__gnu_mcount_nc:\nmov r12, lr\npop {lr}\nbx r12\n");
#endif
