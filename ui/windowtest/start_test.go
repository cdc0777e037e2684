package windowtest

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestWithoutADisplayThereIsOnePlainLine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 has a DISPLAY to be without")
	}
	program, err := binary()
	must(t, err)
	command := exec.Command(program)
	command.Env = append(os.Environ(), "DISPLAY=", "LC_ALL=C")
	out, _ := command.CombinedOutput() // the exit code is checked below
	if command.ProcessState.ExitCode() != 1 ||
		!strings.HasPrefix(string(out), "there is no display") || strings.Count(string(out), "\n") != 1 {
		t.Fatalf("it exits with %d and says:\n%s", command.ProcessState.ExitCode(), out)
	}
}
