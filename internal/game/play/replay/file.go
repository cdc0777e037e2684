package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/game/play"
)

// Extension ends the name of a replay file.
const Extension = ".fioreplay"

const (
	format = "fio-replay"
	// Version 2 is for a run that may go differently under [play.Options.Version1Rules].
	version = 2
	// maxTicks is a day.
	maxTicks    = 24 * 60 * 60 * document.TicksPerSecond
	maxFileSize = 256 << 20
	// maxEntrySize bounds the header and each step, whose lists take far more memory than text.
	maxEntrySize = 1 << 20
)

var errTooLong = fmt.Errorf("the line is longer than %d MiB", maxEntrySize>>20)

// A file is JSON Lines: this header, and then a step on each line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	play.Options
	Expect Expect `json:"expect,omitzero"`
}

// Encode writes a replay.
func (r *Replay) Encode(w io.Writer) error {
	out := json.NewEncoder(w)
	h := header{format, 1, r.Options, r.Expect}
	if r.NeedsVersion2 {
		h.Version = 2
	}
	err := out.Encode(h)
	for i := 0; i < len(r.Steps) && err == nil; i++ {
		err = out.Encode(r.Steps[i])
	}
	return err
}

// Read reads a replay file.
func Read(file string) (*Replay, error) {
	data, err := textfile.Read(file, maxFileSize)
	if err != nil {
		return nil, err
	}
	return Decode(data, file)
}

// Decode reads the replay that a file holds. An unknown key is an error, since a
// misspelt expectation would otherwise pass for ever.
func Decode(data []byte, file string) (*Replay, error) {
	data = textfile.JSON(data)
	window := &io.LimitedReader{R: bytes.NewReader(data), N: maxEntrySize}
	in, line := json.NewDecoder(window), int64(0)
	in.DisallowUnknownFields()
	next := func(entry any) error {
		window.N += in.InputOffset() - line
		line = in.InputOffset()
		err := in.Decode(entry)
		if (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)) && int64(len(data))-line > maxEntrySize {
			return errTooLong
		}
		return err
	}
	fail := func(err error) error {
		rest := data[line:]
		before := data[:len(data)-len(bytes.TrimLeft(rest, " \t\r\n"))]
		return fmt.Errorf("%s:%d: %w", file, 1+bytes.Count(before, []byte("\n")), textfile.ExplainJSON(err, rest))
	}
	var h header
	switch err := next(&h); {
	case errors.Is(err, errTooLong), err != nil && h.Version == 0 && bytes.Contains(data, []byte(`"`+format+`"`)):
		return nil, fail(err)
	case h.Format != format:
		return nil, fail(fmt.Errorf("this is not a replay: it does not start with a whole header of format %q", format))
	case h.Version < 1 || h.Version > version:
		return nil, fail(fmt.Errorf("the replay has version %d, and this program reads up to version %d", h.Version, version))
	case err != nil:
		return nil, fail(err)
	case h.Players < 0 || h.Players > play.MaxPlayers:
		return nil, fail(fmt.Errorf("%d players: there can be 1 to %d", h.Players, play.MaxPlayers))
	}
	r, total := &Replay{Options: h.Options, Expect: h.Expect, NeedsVersion2: h.Version >= 2}, int64(0)
	// What an older run achieved holds only under the rules that it was played by.
	r.Options.Version1Rules = !r.NeedsVersion2 && h.Expect.checks()
	for {
		var s Step
		switch err := next(&s); {
		case errors.Is(err, io.EOF):
			return r, nil
		case err != nil:
			return nil, fail(err)
		case s.Ticks < 0 || s.Ticks > maxTicks-total:
			return nil, fail(fmt.Errorf("%d ticks: a replay lasts from 0 to %d", s.Ticks, maxTicks))
		case len(s.Inputs) > max(h.Players, 1):
			return nil, fail(fmt.Errorf("there are inputs for %d players, and %d play", len(s.Inputs), max(h.Players, 1)))
		}
		r.Steps, total = append(r.Steps, s), total+s.Ticks
	}
}
