# The hardware core and its recoder: see docs/hardware.md. Everything is written under build/.

# The reference command: an absolute path, one from this folder, or a name on PATH.
export POLYRADIX ?= ../scripts/polyradix
# How many compilers and simulators run at once.
export JOBS ?= 2
PYTHON ?= python3
# `core` or `recoder`, to test only that.
PART ?=

.PHONY: lint test test-full synth synth-core synth-recoder clean

lint:
	$(PYTHON) -m flow.lint

test:
	$(PYTHON) -m bench.run $(PART)

test-full:
	POLYRADIX_LONG=1 $(PYTHON) -m bench.run $(PART)

synth: synth-core synth-recoder

synth-core:
	$(PYTHON) -m flow.synth_core

synth-recoder:
	$(PYTHON) -m flow.synth

clean:
	rm -rf build
