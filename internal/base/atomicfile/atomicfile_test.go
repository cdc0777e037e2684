package atomicfile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/base/atomicfile"
)

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile returns a file that is alone in its folder.
func oldFile(t *testing.T, mode fs.FileMode) string {
	file := filepath.Join(t.TempDir(), "level.fio")
	must(t, os.WriteFile(file, []byte("old"), 0o600))
	must(t, os.Chmod(file, mode))
	return file
}

func wantAlone(t *testing.T, file, content string) {
	t.Helper()
	got, err := os.ReadFile(file)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(file))
	must(t, err)
	if string(got) != content || len(entries) != 1 {
		t.Errorf("the file holds %q and its folder %v, want %q alone", got, entries, content)
	}
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions and symbolic links")
	}
}

func TestOldContentStaysUntilTheNewIsWhole(t *testing.T) {
	file := oldFile(t, 0o644)
	must(t, atomicfile.Write(file, func(w io.Writer) error {
		must(t, writeNew(w))
		if got, _ := os.ReadFile(file); string(got) != "old" {
			t.Errorf("during the write the file holds %q", got)
		}
		return nil
	}))
	wantAlone(t, file, "new")
}

func TestPermissionsAreKept(t *testing.T) {
	needUnix(t)
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o755} {
		file := oldFile(t, mode)
		must(t, atomicfile.Write(file, writeNew))
		info, err := os.Stat(file)
		must(t, err)
		if info.Mode() != mode {
			t.Errorf("%v became %v", mode, info.Mode())
		}
	}
}

func TestALinkStaysAndItsTargetChanges(t *testing.T) {
	needUnix(t)
	for _, target := range []string{oldFile(t, 0o644), filepath.Join(t.TempDir(), "not yet.fio")} {
		link := filepath.Join(t.TempDir(), "link.fio")
		relative, err := filepath.Rel(filepath.Dir(link), target)
		must(t, err)
		must(t, os.Symlink(relative, link))
		must(t, atomicfile.Write(link, writeNew))
		wantAlone(t, target, "new")
		if got, err := os.Readlink(link); got != relative {
			t.Errorf("the link now leads to %q: %v", got, err)
		}
	}
}

func TestAFailureOrPanicLeavesTheOldFileWhole(t *testing.T) {
	file, full := oldFile(t, 0o644), errors.New("no space left")
	err := atomicfile.Write(file, func(w io.Writer) error { return errors.Join(writeNew(w), full) })
	if !errors.Is(err, full) || !strings.HasPrefix(err.Error(), file+": ") {
		t.Errorf("got %v", err)
	}
	wantAlone(t, file, "old")

	defer func() {
		if recover() == nil {
			t.Error("the panic was swallowed")
		}
		wantAlone(t, file, "old")
	}()
	_ = atomicfile.Write(file, func(io.Writer) error { panic("bug") })
}

func TestWhatCannotBeReplacedIsNamedWithTheCause(t *testing.T) {
	needUnix(t)
	dir := t.TempDir()
	loop := filepath.Join(dir, "loop")
	must(t, os.Symlink("loop", loop))
	for file, want := range map[string]string{
		dir: "it is a folder", loop: "loop", oldFile(t, 0o444): "read-only", filepath.Join(dir, "gone", "a.fio"): "folder is missing",
	} {
		cause, named := strings.CutPrefix(atomicfile.Write(file, writeNew).Error(), file+": ")
		if !named || !strings.Contains(cause, want) {
			t.Errorf("%s: got %q, want %q", file, cause, want)
		}
	}
}

func TestAFileThatIsBeingReadIsReplaced(t *testing.T) {
	file := oldFile(t, 0o644)
	reader, err := os.Open(file)
	must(t, err)
	must(t, atomicfile.Write(file, func(w io.Writer) error {
		time.AfterFunc(50*time.Millisecond, func() { _ = reader.Close() }) // which Windows waits for
		return writeNew(w)
	}))
	wantAlone(t, file, "new")
}
