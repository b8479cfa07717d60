/* A peer may have variables, which emitted code may not. The address is in the RAM of device.py. */
SECTIONS {
    .bss 0x20080000 (NOLOAD) : { *(.bss .bss.* .sbss*) }
}
