// Testrun runs "go test" with its arguments, and reports the tests that were
// skipped. With CI=true, a skip that testdata/skips.txt does not list is a failure.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

const listFile = "testdata/skips.txt"

func main() {
	if err := run(os.Args[1:], os.Getenv("CI") == "true"); err != nil {
		fmt.Fprintln(os.Stderr, "testrun:", err)
		os.Exit(1)
	}
}

func run(args []string, strict bool) error {
	text, err := os.ReadFile(listFile)
	if err != nil {
		return err
	}
	allowed, err := parseSkips(string(text))
	if err != nil {
		return fmt.Errorf("%s:%w", listFile, err)
	}
	test := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	test.Stderr = os.Stderr
	events, err := test.StdoutPipe()
	if err != nil {
		return err
	}
	if err := test.Start(); err != nil {
		return err
	}
	r := newReport(os.Stdout, allowed, strict)
	return errors.Join(r.read(events), test.Wait())
}
