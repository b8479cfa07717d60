# Builds and installs the C library, on systems with ELF and GNU binutils: make install PREFIX=DIR [DESTDIR=DIR]

PREFIX ?= /usr/local
CARGO ?= cargo
OBJCOPY ?= objcopy
# scripts/test-c installs it here.
CBINDGEN ?= ../../target/tools/bin/cbindgen
# Which packages Cargo builds. Naming more lets it use again what it has built for those.
PACKAGES ?= --package polyradix-c
CARGO_TARGET_DIR ?= ../../target

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' ../../Cargo.toml)
# The interface only grows, so this number stays.
SONAME := libpolyradix.so.1
LIBS := -lpthread -ldl -lm
BUILD := $(CARGO_TARGET_DIR)/c
ARCHIVE := $(CARGO_TARGET_DIR)/unwind/libpolyradix_c.a
FUNCTIONS := ${shell grep -o 'polyradix_[a-z_]*(' include/polyradix.h | tr -d '('}
FILL := sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@VERSION@|$(VERSION)|' -e 's|@LIBS@|$(LIBS)|' -e 's|@SONAME@|$(SONAME)|'

all: $(BUILD)/libpolyradix.a $(BUILD)/$(SONAME)

$(ARCHIVE): FORCE
	CARGO_TARGET_DIR="$(CARGO_TARGET_DIR)" $(CARGO) build --locked --profile unwind --lib $(PACKAGES)

# One object in which all but the interface is local, so that it can be linked beside any other Rust library.
$(BUILD)/polyradix.o: $(ARCHIVE) include/polyradix.h
	mkdir -p $(BUILD)
	$(LD) -r --gc-sections --force-group-allocation $(FUNCTIONS:%=--require-defined=%) -o $@.all $<
	$(OBJCOPY) $(FUNCTIONS:%=--keep-global-symbol=%) --strip-unneeded --remove-section=.llvmbc --remove-section=.llvmcmd $@.all $@
	rm $@.all

$(BUILD)/libpolyradix.a: $(BUILD)/polyradix.o
	$(AR) rcs $@ $<

# It is never unloaded, since a thread frees its last message when it ends.
$(BUILD)/$(SONAME): $(BUILD)/polyradix.o
	$(CC) -shared -Wl,-soname,$(SONAME),--gc-sections,--no-undefined,-z,nodelete,-z,noexecstack $(LDFLAGS) -o $@ $< $(LIBS)

install: all
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib/pkgconfig" "$(DESTDIR)$(PREFIX)/lib/cmake/polyradix"
	install -m 644 include/polyradix.h "$(DESTDIR)$(PREFIX)/include"
	install -m 644 $(BUILD)/libpolyradix.a "$(DESTDIR)$(PREFIX)/lib"
	install -m 755 $(BUILD)/$(SONAME) "$(DESTDIR)$(PREFIX)/lib"
	ln -sf $(SONAME) "$(DESTDIR)$(PREFIX)/lib/libpolyradix.so"
	$(FILL) polyradix.pc.in >"$(DESTDIR)$(PREFIX)/lib/pkgconfig/polyradix.pc"
	for file in polyradixConfig.cmake polyradixConfigVersion.cmake; do \
	  $(FILL) $$file.in >"$(DESTDIR)$(PREFIX)/lib/cmake/polyradix/$$file"; \
	done

header:
	$(CBINDGEN) --quiet --output include/polyradix.h

.PHONY: all install header FORCE
