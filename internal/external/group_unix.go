//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// group has a stop reach the programs that cmd starts too. It returns the
// function that kills those that have not listened.
func group(cmd *exec.Cmd) (sweep func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // mostly none is left
}
