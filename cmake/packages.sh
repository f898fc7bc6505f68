# shellcheck shell=bash
# The Debian 12 packages that cubist needs, for `run` and `.ci/run` to source.

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config
    libglm-dev libexpected-dev libfmt-dev libsimdjson-dev nlohmann-json3-dev libstb-dev libzip-dev
    libtinyobjloader-dev libtinygltf-dev libdraco-dev libmeshoptimizer-dev libwebp-dev
    libdeflate-dev libspng-dev libhwy-dev libxxhash-dev libbullet-dev libcli11-dev
    python3-glad libegl-dev libegl-mesa0 libgl1-mesa-dri libglx-mesa0 libglfw3-dev
    libopengl-dev libgl1 libimgui-dev fonts-dejavu-core fonts-droid-fallback xvfb xdotool libx11-dev
    libgtest-dev libgmock-dev librapidcheck-dev
)
bench_packages=(libbenchmark-dev libassimp-dev libopenscenegraph-dev nodejs npm)
fuzz_packages=(clang-16 libclang-rt-16-dev llvm-16)
ci_packages=(
    git dpkg-dev file clang-16 clang-format-16 clang-tidy-16 libclang-rt-16-dev python3-numpy python3-pil
)

install_packages() {
    # Elsewhere CMake names whatever is missing.
    command -v dpkg-query >/dev/null || return 0

    local installed missing=() package
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        if [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]]; then continue; fi
        # A Node.js from elsewhere will do, and Debian's would conflict with it.
        if [[ $package =~ ^(nodejs|npm)$ ]] && command -v npm >/dev/null; then continue; fi
        missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update --quiet >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --quiet --yes --no-install-recommends "${missing[@]}" >&2
}
