#!/bin/sh
# Tests the lowest dependencies that the packages allow, and the newest of everything.
# Usage: versions.sh "lowest newest valkey" [pytest's arguments]
set -eu
sets=$1
shift
folder=$PWD/.tools/versions
uv=$PWD/.venv/bin/uv
packages="-e rules-core -e api-service -e clients/python"

from_conda_forge() {
    place=$folder/$1
    shift
    [ -d "$place" ] || sh deploy/setup.sh conda "$place" "$@"
}

install() { # VENV PYTHON RESOLUTION
    "$uv" venv -q --clear --seed -p "$2" "$1"
    # shellcheck disable=SC2086
    "$uv" pip install -q -p "$1" --no-sources --resolution "$3" $packages
    # The test tools must fit around what was chosen.
    "$uv" pip freeze -q -p "$1" --exclude-editable | grep -iE "^($(direct))==" >"$1/chosen.txt"
    "$uv" pip install -q -p "$1" -c "$1/chosen.txt" --group dev
    tr '\n' ' ' <"$1/chosen.txt"
    "$1/bin/python" --version
}

direct() {
    grep -ohE '"[a-z][][a-z0-9-]*>=' ./*/pyproject.toml clients/python/pyproject.toml |
        grep -oE '^"[a-z0-9-]+' | tr -d '"' | paste -sd '|' -
}

for set in $sets; do
    echo "== $set"
    venv=$folder/$set-venv
    if [ "$set" = lowest ]; then
        install "$venv" .venv/bin/python lowest-direct
        programs=$venv/bin
    else
        from_conda_forge newest python redis-server nginx
        from_conda_forge valkey valkey-server
        install "$venv" "$folder/newest/bin/python3" highest
        # With both on PATH, a test opens each one's files with the other.
        mkdir -p "$folder/$set-bin"
        server=$folder/newest/bin/redis-server
        [ "$set" = newest ] || server=$folder/valkey/bin/valkey-server
        ln -sf "$server" "$folder/$set-bin/redis-server"
        ln -sf "$folder/valkey/bin/valkey-server" "$folder/newest/sbin/nginx" "$folder/$set-bin"
        programs=$venv/bin:$folder/$set-bin
    fi
    PATH=$programs:$PATH sh -c 'redis-server --version && exec pytest -q "$@"' sh "$@"
done
