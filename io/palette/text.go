package palette

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

const (
	gimpMark = "GIMP Palette"
	jascMark = "JASC-PAL"
)

// lineError is a fault on one line of a text file.
type lineError struct {
	line int
	error
}

// lines yields the lines that are not blank, trimmed and with their numbers.
func lines(data []byte) iter.Seq2[int, string] {
	text := strings.TrimRight(string(textfile.Text(data)), "\x00\x1a") // the padding and end mark of DOS
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			line = strings.TrimSpace(line)
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// startsWith reports whether the first line that is not blank starts with mark.
func startsWith(data []byte, mark string) bool {
	for _, line := range lines(data) {
		return len(line) >= len(mark) && strings.EqualFold(line[:len(mark)], mark)
	}
	return false
}

// collect runs parse on each line. It answers with no channels for a line that
// is not a colour, and otherwise with 3 or 4.
func collect(data []byte, parse func(line string) ([]byte, error)) (colors []document.Color, err error) {
	for number, line := range lines(data) {
		c, err := parse(line)
		if err == nil && c != nil && len(colors) == maxColors {
			err = errTooMany
		}
		if err != nil {
			return nil, &lineError{number, err}
		}
		if c != nil {
			c = append(c, 255)
			colors = append(colors, document.Color{R: c[0], G: c[1], B: c[2], A: c[3]})
		}
	}
	return colors, nil
}

// whole reads a whole number from 0 to most, in any spelling.
func whole(word string, most float64) (int, bool) {
	n, err := strconv.ParseFloat(word, 64)
	return int(n), err == nil && n == math.Trunc(n) && n >= 0 && n <= most
}

// decimals reads the first count words of a line as channels.
func decimals(line string, count int) ([]byte, error) {
	var channels []byte
	for word := range strings.FieldsSeq(line) {
		n, ok := whole(word, math.MaxUint8)
		if !ok {
			break
		}
		channels = append(channels, byte(n))
		if len(channels) == count {
			return channels, nil
		}
	}
	return nil, fmt.Errorf("%.40q does not start with %d whole numbers from 0 to 255", line, count)
}

func decodeGIMP(data []byte) ([]document.Color, error) {
	if !startsWith(data, gimpMark) {
		return nil, &lineError{1, fmt.Errorf("it does not start with %q", gimpMark)}
	}
	channels, started := 3, false
	return collect(data, func(line string) ([]byte, error) {
		key, value, isHeader := strings.Cut(strings.ToLower(line), ":")
		switch {
		case !started:
			started = true
		case isHeader && key == "channels": // Aseprite's addition
			if strings.TrimSpace(value) == "rgba" {
				channels = 4
			}
		case line[0] != '#' && (!isHeader || key != "name" && key != "columns"):
			return decimals(line, channels)
		}
		return nil, nil
	})
}

func decodeJASC(data []byte) ([]document.Color, error) {
	const headerLines = 3 // the mark, the version and the count
	seen, declared := 0, 0
	colors, err := collect(data, func(line string) ([]byte, error) {
		seen++
		switch {
		case seen > headerLines:
			return decimals(line, min(max(len(strings.Fields(line)), 3), 4))
		case seen == headerLines:
			var ok bool
			declared, ok = whole(line, math.MaxInt32)
			if !ok {
				return nil, fmt.Errorf("%.40q is not the number of colours", line)
			}
		}
		return nil, nil
	})
	if err == nil && len(colors) != declared {
		return nil, fmt.Errorf("it declares %d colours and lists %d", declared, len(colors))
	}
	return colors, err
}

func decodeHex(data []byte) ([]document.Color, error) {
	return collect(data, func(line string) ([]byte, error) {
		if line[0] == ';' || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "# ") {
			return nil, nil
		}
		channels, err := hex.DecodeString(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(line), "#"), "0x"))
		if err != nil || len(channels) != 3 && len(channels) != 4 {
			return nil, fmt.Errorf("%.40q is not a colour like rrggbb or rrggbbaa", line)
		}
		return channels, nil
	})
}

// channelCount returns 4 if the colours need their alpha, and otherwise 3.
func channelCount(colors []document.Color) int {
	if slices.ContainsFunc(colors, func(c document.Color) bool { return c.A != 255 }) {
		return 4
	}
	return 3
}

func encodeGIMP(w *bytes.Buffer, name string, colors []document.Color) {
	count := channelCount(colors)
	fmt.Fprintln(w, gimpMark)
	if count == 4 {
		fmt.Fprintln(w, "Channels: RGBA")
	}
	fmt.Fprintf(w, "Name: %s\n#\n", strings.Join(strings.Fields(name), " "))
	for i, c := range colors {
		for _, channel := range []byte{c.R, c.G, c.B, c.A}[:count] {
			fmt.Fprintf(w, "%3d ", channel)
		}
		fmt.Fprintf(w, "Index %d\n", i)
	}
}

func encodeHex(w *bytes.Buffer, colors []document.Color) {
	count := channelCount(colors)
	for _, c := range colors {
		fmt.Fprintf(w, "%x\n", []byte{c.R, c.G, c.B, c.A}[:count])
	}
}
