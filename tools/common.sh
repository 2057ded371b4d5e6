# shellcheck shell=bash
# What the scripts share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # for the scripts that source this
build_packages=(build-essential meson pkg-config libenet-dev libcglm-dev libjansson-dev zlib1g-dev
    libexpat1-dev libsodium-dev libsqlite3-dev libphysfs-dev libassimp-dev libstb-dev libmicrohttpd-dev
    libsdl2-dev libsdl2-ttf-dev libepoxy-dev libfontconfig-dev libfribidi-dev libimgui-dev
    fonts-dejavu-core libgl1-mesa-dri libglx-mesa0 libegl1 libegl-mesa0)

# shellcheck disable=SC2034 # likewise
deb_options=(--prefix /usr -Dbuildtype=release -Dtests=disabled -Dman=enabled
    "-Dc_args=-D_FORTIFY_SOURCE=2 -fstack-protector-strong" "-Dc_link_args=-Wl,-z,relro,-z,now"
    "-Dcpp_args=-D_FORTIFY_SOURCE=2 -fstack-protector-strong" "-Dcpp_link_args=-Wl,-z,relro,-z,now")

# shellcheck disable=SC2034 # likewise. One translation unit for each target is the quickest to build afresh
unity_options=(-Dunity=on -Dunity_size=1000)

fail() {
    echo "$*" >&2
    exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || {
        echo "$log" >&2
        return 1
    }
}

# need_packages PACKAGE...: installs what a Debian or Ubuntu machine lacks, and lists them elsewhere.
need_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "If the build fails, install your system's equivalents of: $*" >&2
        return
    fi
    for package in "$@"; do
        # pkgconf answers for pkg-config on newer systems.
        [[ $package == pkg-config ]] && command -v pkg-config >/dev/null && continue
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || true # one unreachable source should not stop the rest
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 || {
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    }
}

# build NAME [MESON OPTION...]: builds in build/NAME, everything or else the target that $ninja_target names.
build() {
    local folder=$root/build/$1
    shift
    echo "Building in ${folder#"$root"/}" >&2
    [[ -f $folder/build.ninja ]] || quietly meson setup "$folder" "$root" "$@" || return
    quietly ninja -C "$folder" ${ninja_target:+"$ninja_target"}
}

# in_parallel FUNCTION ARGUMENT...: calls it with each, one to a core, and then fails if any call did.
in_parallel() {
    local function=$1 argument started=()
    for argument in "${@:2}"; do
        while (($(jobs -pr | wc -l) >= $(nproc))); do
            wait -n || true # its status is kept for the wait below
        done
        "$function" "$argument" &
        started+=($!)
    done
    local job failures=0
    for job in "${started[@]}"; do
        wait "$job" || ((++failures))
    done
    ((failures == 0)) || fail "$failures of the ${#started[@]} checks failed"
}

# expect_library_hashes NAME COMMAND...: runs a build of library-hash, and prints its hash of the traffic.
expect_library_hashes() {
    local said pinned
    said=$("${@:2}" | tr -d '\r') || fail "$1: library-hash failed"
    pinned=$(<"$root/tests/determinism/library.hash")
    [[ ${said%$'\n'*} == "$pinned" ]] || fail "$1 gives ${said%$'\n'*}, but the pinned hashes are $pinned"
    echo "${said#*$'\n'}"
}
