package mesh

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Files is how a reader gets at other files and decodes the images in its own.
type Files struct {
	Read   func(document.Path) ([]byte, error)
	Decode func([]byte) (*asset.Image, error)
	Exists func(document.Path) bool // may be nil
}

// remote matches a reference with a scheme, which a drive letter is not, or with a host.
var remote = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:|[/\\]{2})`)

// rooted matches a reference that does not start from the model's folder.
var rooted = regexp.MustCompile(`^([A-Za-z]:|[/\\]|file:)`)

// tailSteps is how many of the last steps of such a reference are tried beside the model.
const tailSteps = 3

// Beside returns the file that a model's file refers to. An absolute path that
// leads nowhere is another machine's, and its end is looked for beside the model.
// It refuses a URL and a network share, so that opening a model never contacts
// another machine.
func (f Files) Beside(file document.Path, ref string) (document.Path, error) {
	local, named := !remote.MatchString(ref), file.Dir().Resolve(ref)
	if f.Exists != nil && rooted.MatchString(ref) && (!local || !f.Exists(named)) {
		steps := strings.FieldsFunc(ref, func(r rune) bool { return strings.ContainsRune(`/\:`, r) })
		for n := min(len(steps), tailSteps); n > 0; n-- {
			if near := file.Dir().Resolve(path.Join(steps[len(steps)-n:]...)); f.Exists(near) {
				return near, nil
			}
		}
	}
	if !local {
		return "", fmt.Errorf("%.80q is a URL or a network share, and a model may only name local files", ref)
	}
	return named, nil
}
