package fgd

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/expression"
	"fio-editor/internal/base/gamefs"
)

// maxModelBytes bounds a model(), which is read again for each entity.
const maxModelBytes = 16 << 10

// quotedFile matches a text in quotes that ends as a file's name does.
var quotedFile = regexp.MustCompile(`"[^"]*\.\w+"`)

// model gives a class the text of its model(), and the last model that it names,
// which is the one that holds by default.
func (p *parser) model(c *document.Class, source string, line int) {
	if len(source) > maxModelBytes {
		p.warnings.Addf(p.file, line, "this model() is longer than %d KiB, and is passed over", maxModelBytes>>10)
		return
	}
	source = quotedFile.ReplaceAllStringFunc(source, func(quoted string) string {
		name := strings.Trim(quoted, `"`)
		file := p.asset(name)
		if slices.Contains(modelExtensions, strings.ToLower(path.Ext(name))) || gamefs.IsModelFile(file) {
			c.Model = file
		}
		if _, named := file.Named(); named {
			return quoted
		}
		return strconv.Quote(string(file)) // it lies beside the file of classes
	})
	if _, err := expression.ParseModel(source); err != nil {
		p.warnings.Addf(p.file, line, "this model() cannot be read (%v), so the last file that it names is used", err)
		return
	}
	c.Extra = document.Extras{{Key: expression.ModelKey, Value: source}}
}
