package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
)

const (
	driverName        = "fio"
	driverKey         = "merge." + driverName + ".driver"
	maxAttributesSize = 16 << 20
)

// mergedPatterns are the files that the driver merges.
var mergedPatterns = []string{"*.fio", "*.fioprefab", "*.fiotiles", "*.fioworld", "*.fiorules"}

// installDriver gives the repository of the current folder the settings that it lacks.
func installDriver(cmd *cobra.Command) error {
	root, err := runGit("rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	if err := installAttributes(cmd.OutOrStdout(), filepath.Join(root, ".gitattributes")); err != nil {
		return err
	}
	if err := installCommand(cmd.OutOrStdout()); err != nil {
		return err
	}
	for _, pattern := range mergedPatterns {
		answer, err := runGit("-C", root, "check-attr", "merge", "--", "level"+path.Ext(pattern))
		if err != nil {
			return err
		}
		if _, value, _ := strings.Cut(answer, ": merge: "); value != driverName {
			warn(cmd, fmt.Sprintf("%s files do not use the driver, since another line makes their merge attribute %q", pattern, value))
		}
	}
	return nil
}

// runGit returns what git prints, or an error with its complaint.
func runGit(args ...string) (string, error) {
	out, err := exec.Command("git", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git: %s", bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return "", fmt.Errorf("git cannot be run: %w", err)
	}
	return strings.TrimRight(string(out), "\r\n"), nil
}

func installCommand(out io.Writer) error {
	command, err := runGit("config", "--default", "", "--get", driverKey)
	if err != nil {
		return err
	}
	if command != "" {
		_, err = fmt.Fprintf(out, "%s is already set: %s\n", driverKey, command)
		return err
	}
	program, err := programForGit()
	if err != nil {
		return err
	}
	command = program + " merge %O %A %B"
	if _, err := runGit("config", "--local", driverKey, command); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s is now set: %s\n", driverKey, command)
	return err
}

// programForGit names this program in git's shell: by its bare name if that finds it,
// which outlasts a move, and otherwise by its path.
func programForGit() (string, error) {
	const name = "fio-editor"
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("the path of this program is not known: %w", err)
	}
	if found, err := exec.LookPath(name); err == nil {
		a, errA := os.Stat(found)
		b, errB := os.Stat(self)
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return name, nil
		}
	}
	return "'" + strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(self)) + "'", nil
}

func installAttributes(out io.Writer, file string) error {
	old, err := textfile.Read(file, maxAttributesSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if bytes.IndexByte(old, 0) >= 0 {
		return fmt.Errorf("%s: git cannot read it; save it as UTF-8", file)
	}
	text := withMergeAttributes(string(old))
	if text == string(old) {
		_, err = fmt.Fprintf(out, "%s needs no change\n", file)
		return err
	}
	err = atomicfile.Write(file, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s now names the driver; commit it\n", file)
	return err
}

// withMergeAttributes adds a line for each pattern that has no say on merging. Later
// lines win, so they go before any line that chooses another way for such files.
func withMergeAttributes(text string) string {
	body := strings.TrimPrefix(text, "\ufeff")
	missing := slices.Clone(mergedPatterns)
	at := len(text)
	offset := len(text) - len(body)
	for line := range strings.Lines(body) {
		words := strings.Fields(line)
		if len(words) > 1 && !strings.HasPrefix(words[0], "#") && slices.ContainsFunc(words[1:], setsMerge) {
			pattern := words[0]
			missing = slices.DeleteFunc(missing, func(p string) bool { return p == pattern })
			overlaps := strings.HasSuffix(pattern, "*") || slices.Contains(mergedPatterns, "*"+path.Ext(pattern))
			if overlaps && !slices.Contains(words, "merge="+driverName) {
				at = min(at, offset)
			}
		}
		offset += len(line)
	}
	newline, added := "\n", ""
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	for _, pattern := range missing {
		added += pattern + " merge=" + driverName + newline
	}
	if added != "" && at == len(text) && body != "" && !strings.HasSuffix(body, "\n") {
		added = newline + added
	}
	return text[:at] + added + text[at:]
}

func setsMerge(attribute string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(attribute, "-!"), "=")
	return name == "merge" || attribute == "binary"
}
