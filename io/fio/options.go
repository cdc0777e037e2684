package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/input"
)

// DecodeOptions adjusts [DecodeWith]. The zero value makes it [Decode].
type DecodeOptions struct {
	// Prefab makes it [DecodePrefab].
	Prefab bool
	// Progress, if set, is told now and then what share is read. An error from it ends the reading.
	Progress func(done float64) error
}

// DecodeWith is [Decode] with options.
func DecodeWith(data []byte, file document.Path, options DecodeOptions) (*document.Level, []string, error) {
	s, format := &schema{meter: input.NewMeter(input.ReadOptions{Progress: options.Progress})}, levelFormat
	if options.Prefab {
		format = prefabFormat
	}
	warnings, err := s.decode(data, file, format, s.levelKeys)
	if err != nil {
		return nil, nil, err
	}
	return s.level, warnings, nil
}
