# Sourced after scripts/setup.sh, by the scripts that need Python's tools.

# enter GROUP: enters a virtual environment under target/ that holds the tools of this dependency group of pyproject.toml.
enter() {
  local home=$root/target/python/$1
  need 'python3 -c "import ensurepip"' python3-venv
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    { echo "error: the development tools need Python 3.11 or later" >&2; exit 2; }
  if ! cmp -s "$root/pyproject.toml" "$home/pyproject.toml" || ! "$home/bin/python" -c '' 2>/dev/null; then
    python3 -m venv --clear "$home"
    "$home/bin/pip" install --quiet --disable-pip-version-check --no-compile 'pip>=25.1'
    "$home/bin/pip" install --quiet --disable-pip-version-check --no-compile --group "$root/pyproject.toml:$1"
    cp "$root/pyproject.toml" "$home"
  fi
  source "$home/bin/activate"
}

# prepare GROUP: the same, with a wheel built from this checkout in Cargo's own directory.
prepare() {
  enter "$1"
  rm -rf "$VIRTUAL_ENV/wheels"
  maturin build --out "$VIRTUAL_ENV/wheels"
  pip install --quiet --disable-pip-version-check --no-index --force-reinstall "$VIRTUAL_ENV"/wheels/*.whl
}
