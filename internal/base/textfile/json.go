package textfile

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// JSON is [Text] for encoding/json, which takes neither 16.0 nor 1.6e1 for an
// integer: whole numbers are spelled as integers. All stays on its line.
func JSON(data []byte) []byte {
	data = Text(data)
	out := make([]byte, 0, len(data))
	for i, quoted := 0, false; i < len(data); {
		end := i + 1
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			end = min(end+1, len(data))
		case !quoted && c >= '0' && c <= '9':
			for end < len(data) && strings.IndexByte("0123456789.eE+-", data[end]) >= 0 {
				end++
			}
			out, i = appendNumber(out, data[i:end]), end
			continue
		}
		out, i = append(out, data[i:end]...), end
	}
	return out
}

func appendNumber(out, number []byte) []byte {
	if bytes.ContainsAny(number, ".eE") {
		v, err := strconv.ParseFloat(string(number), 64)
		if err == nil && v == math.Trunc(v) && v <= 1<<53 && json.Valid(number) {
			return strconv.AppendInt(out, int64(v), 10)
		}
	}
	return append(out, number...)
}

// DecodeJSON reads the content of a file into v, spelled in any way that [JSON]
// takes. An error names the file and the line, and nothing of Go's.
func DecodeJSON(data []byte, file string, v any) error {
	data = JSON(data)
	line := func(offset int64) int {
		return 1 + bytes.Count(data[:min(max(offset-1, 0), int64(len(data)))], []byte("\n"))
	}
	err := json.Unmarshal(data, v)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %w", file, line(e.Offset), ExplainJSON(err, data))
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %w", file, line(e.Offset), ExplainJSON(err, data))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// ExplainJSON puts an error of encoding/json about data into words that name nothing of Go's.
func ExplainJSON(err error, data []byte) error {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("it is not valid JSON: %w", err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it is not valid JSON: it is cut short, or a bracket is not closed")
	}
	e, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		if cause, prefixed := strings.CutPrefix(err.Error(), "json: "); prefixed {
			return errors.New(cause)
		}
		return err
	}
	cause := fmt.Sprintf("expected %s, found %.40s", wanted(e), found(e.Value))
	if e.Field == "" {
		return errors.New(cause)
	}
	return fmt.Errorf("%q: %s", keyOf(e.Field, data), cause)
}

// keyOf returns the last name of a path of fields as data spells it, which may
// differ from the field in letter case.
func keyOf(path string, data []byte) string {
	name := path[strings.LastIndexByte(path, '.')+1:]
	if match := regexp.MustCompile(`(?i)"(` + regexp.QuoteMeta(name) + `)"\s*:`).FindSubmatch(data); match != nil {
		return string(match[1])
	}
	return name
}

func wanted(e *json.UnmarshalTypeError) string {
	t := e.Type
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	zero := reflect.New(t)
	if _, ok := reflect.TypeAssert[encoding.TextUnmarshaler](zero); ok {
		return "text"
	}
	// The error quotes a number that does not fit, and an integer is spelled with no point.
	number, quoted := strings.CutPrefix(e.Value, "number ")
	outOfRange := quoted && (!strings.Contains(number, ".") || strings.ContainsAny(number, "eE"))
	switch v := zero.Elem(); {
	case v.CanFloat() && quoted:
		return "a number of fewer digits"
	case v.CanFloat():
		return "a number"
	case v.CanInt() && outOfRange:
		most := int64(math.MaxInt64) >> (64 - t.Bits())
		return fmt.Sprintf("a whole number from %d to %d", -most-1, most)
	case v.CanUint() && outOfRange:
		return fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case v.CanInt() || v.CanUint():
		return "a whole number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.String:
		return "text"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return "a list"
	}
	return "an object"
}

// found puts [json.UnmarshalTypeError.Value] into the same words.
func found(value string) string {
	if number, ok := strings.CutPrefix(value, "number "); ok {
		return number
	}
	words := map[string]string{"bool": "true or false", "string": "text", "number": "a number", "array": "a list", "object": "an object"}
	return cmp.Or(words[value], value)
}
