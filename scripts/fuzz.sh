#!/bin/sh
# Usage: fuzz.sh [TIME [PATTERN]]
# Runs every fuzz target whose "package:name" matches the pattern, in turn, each
# for the time given (2m if none is), and ends with a table of how each went.
# A process that asks for more than FUZZ_MEMORY MiB fails its target, and so does
# an input that takes 10 s, or a run too short to try any.
# FUZZ_WORKERS is the number of processes.
# An input that fails is left in its package's testdata/fuzz, where it is a test.
set -eu
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
go build -o "$scratch/memguard" ./internal/dev/memguard

targets=$(grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z0-9]*' . | sed 's|/[^/]*:func |:|' | sort | grep -E "${2:-.}")
printf '%-52s %6s %10s %9s\n' target result inputs 'peak MiB' >"$scratch/table"
for target in $targets; do
	echo "$target"
	# Go shrinks each input that reaches new code, for up to a minute in which it tries no others.
	go test "${target%:*}" -run '^$' -fuzz "^${target#*:}\$" -fuzztime "${1:-2m}" -fuzzminimizetime 10x \
		${FUZZ_WORKERS:+-parallel "$FUZZ_WORKERS"} -exec "$scratch/memguard ${FUZZ_MEMORY:-1024}" 2>&1 | tee "$scratch/log"
	awk -v target="$target" '
		/^ok/ { ok = 1 }
		/^fuzz: .* execs: / { inputs = $5 }
		/^peak memory: / { peak = $3 }
		END { printf "%-52s %6s %10d %9d\n", target, (ok && inputs > 0 ? "ok" : "FAILED"), inputs, peak }' "$scratch/log" >>"$scratch/table"
done
cat "$scratch/table"
! grep -q FAILED "$scratch/table"
