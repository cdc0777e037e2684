package leveltest

import (
	"runtime"
	"testing"
)

// MaxGrowth is how many times as much ten times the input may cost.
const MaxGrowth = 15

// WantLinear fails unless the cost of the size 10n is at most [MaxGrowth] times that of n.
func WantLinear(t testing.TB, what string, n int, cost func(n int) int) {
	t.Helper()
	if small, large := cost(n), cost(10*n); small == 0 || large > MaxGrowth*small {
		t.Errorf("%s: %d cost %d, and %d cost %d", what, n, small, 10*n, large)
	}
}

// Allocated returns how many bytes the process allocates while work runs. The test must not be parallel.
func Allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
