package textfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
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
		return fmt.Errorf("%s:%d: it is not valid JSON: %w", file, line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "it"
		if e.Field != "" {
			what = strconv.Quote(e.Field)
		}
		return fmt.Errorf("%s:%d: %s must be %s, not %.40s", file, line(e.Offset), what, wanted(e.Type.Kind()), found(e.Value))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func wanted(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a text"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Int, reflect.Int32:
		return "a whole number of at most 9 digits"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	}
	return "a whole number in its range"
}

// found puts [json.UnmarshalTypeError.Value] into the same words.
func found(value string) string {
	if number, ok := strings.CutPrefix(value, "number "); ok {
		return number
	}
	words := map[string]string{"bool": "true or false", "string": "a text", "number": "a number", "array": "a list", "object": "an object"}
	return cmp.Or(words[value], value)
}
