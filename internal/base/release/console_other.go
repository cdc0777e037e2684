//go:build !windows

package release

// LeaveConsole does nothing, since only Windows opens a console unasked.
func LeaveConsole(string) (alert func(error)) { return func(error) {} }
