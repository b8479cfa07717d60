# Builds and installs the OpenSSL provider: make install PREFIX=DIR [DESTDIR=DIR]

PREFIX ?= /usr/local
CARGO ?= cargo
# Which packages Cargo builds. Naming more lets it use again what it has built for those.
PACKAGES ?= --package polyradix-openssl
CARGO_TARGET_DIR ?= ../../target

MODULES := $(PREFIX)/lib/ossl-modules

all:
	CARGO_TARGET_DIR="$(CARGO_TARGET_DIR)" $(CARGO) build --locked --profile unwind --lib $(PACKAGES)

install: all
	install -d "$(DESTDIR)$(MODULES)" "$(DESTDIR)$(PREFIX)/share/polyradix"
	install -m 755 "$(CARGO_TARGET_DIR)/unwind/libpolyradix_openssl.so" "$(DESTDIR)$(MODULES)/polyradix.so"
	sed 's|@MODULES@|$(MODULES)|' openssl.cnf.in >"$(DESTDIR)$(PREFIX)/share/polyradix/openssl.cnf"

.PHONY: all install
