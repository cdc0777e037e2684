#!/bin/sh
# Builds the release archives into out/dist, on Linux: "linux" for this machine's
# processor, "windows" for x86-64 with mingw, and with no argument both.
set -eu
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo dev)}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p out/dist
out=$PWD/out/dist
# Files take the date of the commit, so that an archive does not depend on when it was made.
date=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}

# licenses prints those of Go and of every module that is linked in.
licenses() {
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u
	} | while read -r name dir; do
		find "$dir" -maxdepth 3 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) ! -name '*.go' ! -path "$dir/src/*" | sort | while read -r file; do
			printf '\n======== %s: %s\n\n' "$name" "${file#"$dir"/}"
			cat "$file"
		done
	done
}

# fill makes the folder $1 with both programs, the manual, the loaders and the samples. $2 is more for the linker.
fill() {
	mkdir "$1"
	go build -trimpath -ldflags "-s -w -X fio-editor/internal/base/release.version=$version ${2:-}" -o "$1/" ./cmd/...
	cp -R README.md CONTRIBUTING.md docs examples "$1"
	tar -cf - --exclude=node_modules --exclude=package-lock.json loaders samples | tar -xf - -C "$1"
	rm "$1"/examples/*.go
	licenses >"$1/THIRD-PARTY.txt"
}

linux() {
	name=fio-editor-$version-linux-$(go env GOARCH)
	fill "$stage/$name"
	cp packaging/fio-editor.desktop "$stage/$name"
	cp themes/app.png "$stage/$name/fio-editor.png"
	tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$date" -czf "$out/$name.tar.gz" "$name"
	echo "$out/$name.tar.gz"
}

# icon prints an ICO file that holds the one PNG of 256×256.
icon() {
	size=$(wc -c <themes/app.png)
	printf '\0\0\1\0\1\0\0\0\0\0\1\0\40\0'
	for bits in 0 8 16 24; do
		printf '%b' "\\0$(printf %o $((size >> bits & 255)))"
	done
	printf '\26\0\0\0'
	cat themes/app.png
}

windows() (
	export GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc
	name=fio-editor-$version-windows-amd64
	icon >"$stage/app.ico"
	# GLFW gives its windows the icon of this name.
	echo "GLFW_ICON ICON \"$stage/app.ico\"" | x86_64-w64-mingw32-windres -J rc -O coff -o "$stage/icon.o"
	fill "$stage/$name" "-extldflags=$stage/icon.o"
	rm -f "$out/$name.zip"
	cd "$stage"
	find "$name" -exec touch -d "@$date" {} +
	find "$name" | sort | TZ=UTC zip -qX "$out/$name.zip" -@
	echo "$out/$name.zip"
)

[ $# -gt 0 ] || set -- linux windows
for system; do
	case $system in
	linux | windows) "$system" ;;
	*)
		echo "usage: $0 [linux] [windows]" >&2
		exit 2
		;;
	esac
done
