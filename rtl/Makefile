# The hardware recoder: see docs/hardware.md. Everything is written under build/.

# The reference command: an absolute path, one from this folder, or a name on PATH.
export POLYRADIX ?= ../scripts/polyradix
# How many compilers and simulators run at once.
export JOBS ?= 2
PYTHON ?= python3

.PHONY: lint test test-full synth clean

lint:
	$(PYTHON) -m flow.lint

test:
	$(PYTHON) -m bench.run

test-full:
	POLYRADIX_LONG=1 $(PYTHON) -m bench.run

synth:
	$(PYTHON) -m flow.synth

clean:
	rm -rf build
