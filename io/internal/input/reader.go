package input

import (
	"fio-editor/document"
	"fio-editor/internal/base/format"
)

// Reader adapts the ReadWith function of a format's package to the registry.
func Reader(
	read func(string, ReadOptions) (*document.Level, []string, error),
) func(string, format.ReadOptions) (*document.Level, []string, error) {
	return func(file string, o format.ReadOptions) (*document.Level, []string, error) {
		return read(file, ReadOptions(o))
	}
}
