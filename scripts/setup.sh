# Sourced by the other scripts: installs what is missing. Packages come from apt; elsewhere it names them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need TEST PACKAGE: installs the Debian package unless the shell command TEST succeeds.
need() {
  eval "$1" >/dev/null 2>&1 && return
  command -v apt-get >/dev/null || { echo "error: please install $2" >&2; exit 2; }
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  [ -n "${apt_is_fresh:-}" ] || $sudo apt-get update -q >&2
  apt_is_fresh=1
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$2" >&2
}

need 'command -v cc' build-essential

PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
if ! printf '%s\n' "$rust_version" "$(rustc --version 2>/dev/null | cut -d' ' -f2)" | sort -CV; then
  if ! command -v rustup >/dev/null; then
    echo "Installing rustup from https://sh.rustup.rs into ${CARGO_HOME:-$HOME/.cargo}/bin." >&2
    need 'command -v curl' curl
    need 'test -s /etc/ssl/certs/ca-certificates.crt || ! command -v apt-get' ca-certificates
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none >&2 ||
      { echo "error: rustup could not be installed; please install Rust $rust_version or later" >&2; exit 2; }
  fi
  # An older default toolchain stays the default, so this is reached again once the newer one is there.
  if ! rustup run "$rust_version" rustc --version >/dev/null 2>&1; then
    echo "Installing Rust $rust_version with rustup." >&2
    rustup toolchain install "$rust_version" --profile minimal --component clippy,rustfmt --no-self-update >&2
  fi
  export RUSTUP_TOOLCHAIN=$rust_version
  # Ahead of a system's own rustc, which does not ask rustup.
  PATH="$(dirname "$(rustup which rustc)"):$PATH"
fi
