//go:build !unix

package external

import "os/exec"

// group leaves a stop to kill the program alone.
func group(*exec.Cmd) (sweep func()) { return func() {} }
