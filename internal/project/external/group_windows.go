package external

import (
	"context"
	"os/exec"

	"golang.org/x/sys/windows"
)

// runGroup runs cmd in a job, so that the end of ctx kills the programs that it starts too.
func runGroup(_ context.Context, cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(job) }()
	cmd.Cancel = func() error {
		err := cmd.Process.Kill() // it may not be in the job yet
		_ = windows.TerminateJobObject(job, 1)
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// This fails for a program that has ended already.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return cmd.Wait()
}
