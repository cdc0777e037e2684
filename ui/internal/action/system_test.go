package action

import (
	"slices"
	"testing"
)

func TestKeysThatMacOSKeepsAreReplacedOnlyThere(t *testing.T) {
	keys := []Key{"Ctrl+H", "Ctrl+M", "Ctrl+Space", "Tab"}
	if got := keysOn("darwin", keys); !slices.Equal(got, []Key{"Alt+H", "Alt+M", "Tab"}) {
		t.Errorf("on macOS: %v", got)
	}
	if got := keysOn("windows", keys); !slices.Equal(got, []Key{"Ctrl+H", "Ctrl+M", "Ctrl+Space", "Tab"}) {
		t.Errorf("on Windows: %v", got)
	}
}
