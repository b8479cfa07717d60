/* A program without variables, at the address that -Ttext gives. */
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
stack_top = 0x20004000;
