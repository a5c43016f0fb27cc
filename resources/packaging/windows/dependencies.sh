#!/usr/bin/env bash
# Builds Hitscope's libraries for Windows from Debian's source packages, into HITSCOPE_WINDOWS_PREFIX.
# A library that is already there is not built again, and an interrupted build goes on where it stopped.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
prefix=$HITSCOPE_WINDOWS_PREFIX
work=$prefix/work

# private_apt FOLDER ARGUMENT...: apt-get with lists of its own, so that the system's stay as they are.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$1/lists" \
        -o Dir::Cache="$1" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# unpack PACKAGE: from the system's own release of Debian, or from the one that `release` names.
unpack() {
    [[ ! -d $work/$1 ]] || return 0
    local download=$work/$1-download filter=()
    [[ -z ${release:-} ]] || filter=('Label: Debian')
    mkdir -p "$download/lists/partial"
    apt-get indextargets --format "deb-src \$(REPO_URI) ${release:-\$(RELEASE)} main" 'Identifier: Packages' \
        'Origin: Debian' "${filter[@]}" | sort -u >"$download/sources.list"
    private_apt "$download" update
    (cd "$download" && private_apt "$download" source --only-source --download-only "$1")
    rm -rf "$download/source"
    # apt-get has checked the files.
    dpkg-source -q --no-check -x "$download"/*.dsc "$download/source"
    mv "$download/source" "$work/$1"
}

# build_with_cmake PACKAGE SUBFOLDER [OPTION...]
build_with_cmake() {
    cmake -S "$work/$1/$2" -B "$work/$1-build" -G Ninja --toolchain "$here/mingw.cmake" --log-level=WARNING -Wno-dev \
        --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_TESTING=OFF "${@:3}"
    cmake --build "$work/$1-build" -j "$(getconf _NPROCESSORS_ONLN)"
    cmake --install "$work/$1-build" --strip >/dev/null
}

build_qt_base() {
    # MinGW frees a thread's variables before it runs their destructors (GCC bug 83562), which would crash every thread
    # that has matched a regular expression. So this variable is never destroyed.
    sed -i -E 's/^static thread_local (std::unique_ptr<.*>) jitStacks;/static thread_local auto\& jitStacks = *new \1();/' \
        "$work/$1/src/corelib/text/qregularexpression.cpp"
    # Debian removes the header that tabletevent needs. Hitscope uses none of the others.
    build_with_cmake "$1" . -DBUILD_SHARED_LIBS=ON -DINPUT_opengl=no -DFEATURE_{tabletevent,network,sql,zstd}=OFF \
        -DFEATURE_{dbus,xml,printsupport,concurrent,vulkan,pkg_config,direct2d1_1,style_windowsvista,pdf,textodfwriter}=OFF
}

# Debian 13's Qt SVG compiles with Debian 12's Qt, once its build files are told that version.
build_qt_svg() {
    local version
    version=$(qmake6 -query QT_VERSION)
    sed -i -E "s/(QT_REPO_MODULE_VERSION) \".*\"/\1 \"$version\"/" "$work/$1/.cmake.conf"
    sed -i '/qt_internal_project_setup/d; s/ Widgets Xml)/)/' "$work/$1/CMakeLists.txt"
    sed -i 's/^qt_internal_add_module(Svg$/& GENERATE_CPP_EXPORTS/' "$work/$1/src/svg/CMakeLists.txt"
    echo "%modules = (QtSvg => '$work/$1/src/svg');" >"$work/$1/sync.profile"
    build_with_cmake "$1" .
}

# giflib has no CMake build.
build_giflib() {
    (cd "$work/$1" && x86_64-w64-mingw32-gcc-posix -O2 -c dgif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
    x86_64-w64-mingw32-ar rcs "$prefix/lib/libgif.a" "$work/$1"/*.o
    cp "$work/$1/gif_lib.h" "$prefix/include"
}

# What the package takes along: the libraries, Qt's plug-ins and every licence.
collect_runtime() {
    local runtime=$prefix/runtime name
    rm -rf "$runtime"
    mkdir -p "$runtime"/{platforms,imageformats,iconengines}
    cp "$prefix"/bin/{Qt6Core,Qt6Gui,Qt6Widgets,Qt6Svg,libgeos,libgeos_c}.dll "$runtime"
    for name in libgcc_s_seh-1 libstdc++-6 libwinpthread-1 zlib1; do
        x86_64-w64-mingw32-strip "$(x86_64-w64-mingw32-g++-posix -print-file-name=$name.dll)" -o "$runtime/$name.dll"
    done
    for name in platforms/qwindows imageformats/q{ico,jpeg,svg,tiff} iconengines/qsvgicon; do
        cp "$prefix/plugins/$name.dll" "$runtime/$name.dll"
    done
    cp -r "$prefix/licenses" "$runtime"
    for name in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 libstb-dev nlohmann-json3-dev; do
        cp "/usr/share/doc/$name/copyright" "$runtime/licenses/$name.txt"
    done
    # Debian's licence files refer to these for the full texts.
    for name in Apache-2.0 BSD GPL-2 GPL-3 LGPL-2.1 LGPL-3; do
        cp "/usr/share/common-licenses/$name" "$runtime/licenses/$name.txt"
    done
}

# library PACKAGE COMMAND [ARGUMENT...]: the package's licence file also records that it is built.
library() {
    local licence=$prefix/licenses/$1.txt
    [[ ! -f $licence ]] || return 0
    echo "Building $1 for Windows" >&2
    unpack "$1"
    "$2" "$1" "${@:3}"
    mkdir -p "$prefix/licenses"
    {
        echo "Built from Debian's source package $1 $(dpkg-parsechangelog -l "$work/$1/debian/changelog" -S Version)."
        cat "$work/$1/debian/copyright"
    } >"$licence"
    rm -rf "${work:?}/$1" "$work/$1-build" "$work/$1-download"
}

library qt6-base build_qt_base
release=trixie library qt6-svg build_qt_svg
library qt6-imageformats build_with_cmake . -DFEATURE_webp=OFF
library highway build_with_cmake . -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF
library libzstd build_with_cmake build/cmake -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_LEGACY_SUPPORT=OFF
library libwebp build_with_cmake . -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
library yaml-cpp build_with_cmake . -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF -DYAML_CPP_BUILD_CONTRIB=OFF
library giflib build_giflib
# A DLL, like Qt, so that users can replace it as its licence (the LGPL) requires.
library geos build_with_cmake . -DBUILD_SHARED_LIBS=ON -DBUILD_GEOSOP=OFF

# Headers alone, the same for every system.
ln -sfn /usr/include/stb /usr/include/nlohmann "$prefix/include"
mkdir -p "$prefix/share/cmake"
cp -r /usr/share/cmake/nlohmann_json "$prefix/share/cmake"
collect_runtime
