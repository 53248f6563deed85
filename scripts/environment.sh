# Sourced by `run` and `test`. `prepare FILE` makes .venv and installs the pins in FILE into it.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"

find_python() {
    # The oldest supported version comes first: every pinned package has a wheel for it.
    for candidate in ${PYTHON:-python3.11 python3.12 python3.13 python3 python}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Python 3.11 or later is needed. Install it, or set PYTHON to its path." >&2
    return 1
}

prepare() {
    wanted="$root $(cat "$root/$1" "$root/pyproject.toml" | cksum)"
    stamp="$venv/installed-$1"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing into $venv. This takes a few minutes, once." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
    install="-m pip install --quiet --disable-pip-version-check"
    "$venv/bin/python" $install --requirement "$root/$1" >&2 </dev/null
    "$venv/bin/python" $install --no-deps --editable "$root" >&2 </dev/null
    echo "$wanted" >"$stamp"
}
