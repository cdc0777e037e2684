// Package ruleset reads and writes the files in which levels share a set of rules.
package ruleset

import (
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/fio"
)

// Extension is that of rule files.
const Extension = ".fiorules"

// Open reads a rule file.
func Open(file string) (document.Rules, []string, error) {
	data, err := textfile.Read(file, format.MaxFileSize)
	if err != nil {
		return document.Rules{}, nil, err
	}
	return fio.DecodeRules(data, document.PathOf(file))
}

// Save writes a rule file. After an error, an existing file is as it was.
func Save(content document.Rules, file string) error {
	return atomicfile.Write(file, func(w io.Writer) error { return fio.EncodeRules(w, content, document.PathOf(file).Dir()) })
}
