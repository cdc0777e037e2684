package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"fio-editor/internal/base/textfile"
)

// gracePeriod is how long a program has to end after it is asked to, and how long the
// output of what it has left running is waited for.
const gracePeriod = 2 * time.Second

// Run runs the steps one after another, with both their output streams going to
// out, until one fails. When ctx ends it stops the program, with those that it
// has started, and returns ctx's error.
func (p *Plan) Run(ctx context.Context, out *Lines) error {
	if _, err := os.Stat(p.Folder); err != nil {
		return textfile.Named(p.Folder, err)
	}
	for _, step := range p.Steps {
		out.Line("> " + Show(step))
		err := run(ctx, step, p.Folder, out)
		out.Finish()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func run(ctx context.Context, step []string, folder string, out io.Writer) error {
	cmd := exec.CommandContext(ctx, step[0], step[1:]...)
	if extension := strings.ToLower(filepath.Ext(cmd.Path)); runtime.GOOS == "windows" && (extension == ".bat" || extension == ".cmd") {
		return fmt.Errorf("%s: Windows would pass its arguments through a shell; name the programs themselves", step[0])
	}
	cmd.Dir = folder
	cmd.Stdout = out
	cmd.Stderr = out
	cmd.WaitDelay = gracePeriod
	err := runGroup(ctx, cmd)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case exited:
		return fmt.Errorf("%s ended with %s", filepath.Base(step[0]), exit.ProcessState)
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is not a program on the PATH; one in the project's folder is named ./%[1]s", step[0])
	}
	return textfile.Named(step[0], err)
}
