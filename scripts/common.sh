# Shared by the scripts: where things are, and how missing dependencies get installed.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${PY2CPP_BUILD_DIR:-$root/build}")
venv=$build_dir/venv

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# Installs those of the given Debian packages that are missing. On other systems CMake looks for
# the user's own copies.
require_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() elevate=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! sudo --non-interactive true 2>/dev/null; then
      echo "Some packages are missing. Install them, then run this again:" >&2
      echo "  sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
      exit 1
    fi
    elevate=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${elevate[@]}" apt-get update >&2
  "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

# The copy of the requirements is made last, so an interrupted install is done again.
require_python_tools() {
  local requirements=$root/scripts/requirements.txt
  cmp --silent "$requirements" "$venv/requirements.txt" && return 0
  echo "Installing Python tools into $venv" >&2
  python3 -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet --no-compile --requirement "$requirements" >&2
  cp "$requirements" "$venv/requirements.txt"
}
