#!/usr/bin/env bash
# Builds both programs into bin with the commit as their version, and says how far it has got.
set -eu
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || true)}
flags="-X fio-editor/internal/base/release.version=$version"
total=$(go list -deps -f '{{if and .Stale (ne .ImportPath "unsafe")}}stale{{end}}' ./cmd/... | grep -c stale || true)
# A handful of packages takes seconds, and needs no commentary.
if [ "$total" -lt 20 ]; then
	exec go build -ldflags "$flags" -o bin/ ./cmd/...
fi

echo "Compiling $total packages. The C code of OpenGL and GLFW takes the longest, and is compiled only once."
begun=0
reported=0
while true; do
	IFS= read -r -t 5 line || line=
	case $line in
	"status "*) exit "${line#status }" ;;
	"" | *[[:space:]:]*) [ -z "$line" ] || echo "$line" >&2 ;; # silence, or a compiler's message
	*) begun=$((begun + 1)) package=$line ;;
	esac
	if [ $((SECONDS - reported)) -ge 5 ]; then
		reported=$SECONDS
		printf '%4d s  %3d of %d  %s\n' "$SECONDS" $((begun < total ? begun : total)) "$total" "${package:-}"
	fi
done < <(
	status=0
	go build -v -ldflags "$flags" -o bin/ ./cmd/... 2>&1 || status=$?
	echo "status $status"
)
