//go:build unix

// Memguard runs a program with a limit on the memory of each of its processes,
// and then prints the most that any had. scripts/fuzz.sh uses it. Only Linux
// holds a Go program to the limit as it allocates; elsewhere the peak is judged.
//
//	memguard MIB PROGRAM [ARGUMENT...]
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "memguard:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: memguard MIB PROGRAM [ARGUMENT...]")
	}
	limit, err := strconv.ParseUint(args[0], 10, 32)
	if err != nil {
		return err
	}
	// The shell sets the limit, whose type differs from system to system.
	script := fmt.Sprintf(`ulimit -d %d 2>/dev/null; exec "$@"`, limit<<10)
	child := exec.Command("sh", append([]string{"-c", script, "sh"}, args[1:]...)...)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	err = child.Run()
	if child.ProcessState == nil {
		return err
	}
	usage, _ := child.ProcessState.SysUsage().(*syscall.Rusage)
	peak := uint64(usage.Maxrss) >> 10
	if runtime.GOOS == "darwin" { // it counts bytes, and the others KiB
		peak >>= 10
	}
	fmt.Printf("peak memory: %d MiB\n", peak)
	if peak > limit {
		return fmt.Errorf("the limit is %d MiB", limit)
	}
	return err
}
