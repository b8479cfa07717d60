/* Everything is in flash. The addresses are FLASH and OFFSETS in device.py. */
SECTIONS {
    .text 0x100000 : { *(.text .text.*) *(.rodata .rodata.* .srodata*) }
    .data : { *(.data .data.* .sdata*) }
    .got 0x180000 : { *(.got.plt) *(.got) }
    /DISCARD/ : { *(.ARM.exidx*) *(.eh_frame) }
}
