# Sourced by `run` and `test`. `prepare FILE` makes .venv and installs the pins in FILE into it.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"

find_python() {
    # The oldest supported version comes first: every pinned package has a wheel for it.
    for candidate in ${PYTHON:-python3.11 python3.12 python3.13 python3.14 python3 python}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Python 3.11 or later is needed. Install it, or set PYTHON to its path." >&2
    return 1
}

install_pins() {
    echo "Installing into $venv. This takes a few minutes, once." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
    install="-m pip install --quiet --disable-pip-version-check"
    "$venv/bin/python" $install --requirement "$root/$1" >&2 </dev/null
    "$venv/bin/python" $install --no-deps --editable "$root" >&2 </dev/null
}

# In `scripts/run deal | scripts/run clue -` two copies start at once, and only one may install.
# The lock is a link to its holder's process id, so one that a crash left behind is recognised.
take_lock() {
    until ln -s "$$" "$venv.lock" 2>/dev/null; do
        holder=$(readlink "$venv.lock") || holder=
        if [ -z "$holder" ] && [ ! -w "$root" ]; then
            echo "Cannot make $venv: the folder is not writable." >&2
            exit 1
        fi
        [ -z "$holder" ] || kill -0 "$holder" 2>/dev/null || rm -f "$venv.lock"
        sleep 1
    done
}

prepare() {
    wanted="$root $(cat "$root/$1" "$root/pyproject.toml" | cksum)"
    stamp="$venv/installed-$1"
    is_ready() { [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; }
    is_ready && return
    take_lock
    if ! is_ready; then
        install_pins "$1"
        echo "$wanted" >"$stamp"
    fi
    rm -f "$venv.lock"
}
