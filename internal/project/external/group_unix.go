//go:build unix

package external

import (
	"context"
	"os/exec"
	"syscall"
)

// runGroup runs cmd so that the end of ctx reaches the programs that it starts too.
// They are asked first, and then those that have not listened are killed.
func runGroup(ctx context.Context, cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	err := cmd.Run()
	if ctx.Err() != nil && cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // mostly none is left
	}
	return err
}
