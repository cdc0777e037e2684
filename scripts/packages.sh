#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing for "bench", "build", "dist", "engines" or "test".
# On other systems it does nothing: see the README for their prerequisites.
set -eu

packages="gcc libc6-dev pkg-config libgl1-mesa-dev libegl1-mesa-dev libgl1-mesa-dri libegl-mesa0 libglx-mesa0 xorg-dev libasound2-dev"
# Node may have come from elsewhere.
node=
command -v node >/dev/null || node=nodejs
command -v npm >/dev/null || node="$node npm"

case "${1:-}" in
build) ;;
bench) packages="$packages xvfb tiled time" ;;
dist) packages="$packages gcc-mingw-w64-x86-64 zip" ;;
engines) packages="$packages xvfb xdotool chromium love godot3 godot3-server $node" ;;
# Tiled is the outside judge of the Tiled reader and of the map renderer; git runs the merge driver.
# assimp and a validator that runs in Node judge exported meshes.
test) packages="$packages xvfb xauth x11-xkb-utils xdotool openbox xcompmgr tiled git assimp-utils $node" ;;
*)
	echo "usage: $0 bench|build|dist|engines|test" >&2
	exit 2
	;;
esac

command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || exit 0

missing=
for package in $packages; do
	dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
echo "Installing system packages${sudo:+ with sudo}:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # the list is meant to be split
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
