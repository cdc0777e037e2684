package atomicfile

import (
	"fmt"
	"io"
	"os"
	"testing"
)

func TestAFullDiskIsTheErrorWhateverTheWriterMakesOfIt(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer func() { _ = full.Close() }()
	for name, report := range map[string]func(error) error{
		"wrapped": func(err error) error { return fmt.Errorf("brush 7: %w", err) },
		"ignored": func(error) error { return nil },
	} {
		err := fill(full, func(w io.Writer) error {
			_, err := w.Write([]byte("level"))
			return report(err)
		})
		if fmt.Sprint(err) != "write /dev/full: no space left on device" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
