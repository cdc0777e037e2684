package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// lineOf returns ":" and the line of data at which decoding failed, or nothing.
func lineOf(err error, data []byte) string {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	} else {
		return ""
	}
	return fmt.Sprint(":", 1+bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")))
}

// explain replaces the error for a value of the wrong type, which names Go's types.
func explain(err error) error {
	e, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	want := cmp.Or(kindWords[e.Type.Kind()], "a whole number")
	found, misfit := strings.CutPrefix(e.Value, "number ")
	if misfit {
		want += " in its range"
	}
	cause := fmt.Sprintf("expected %s, found %.40s", want, cmp.Or(valueWords[found], found))
	if e.Field == "" {
		return errors.New(cause)
	}
	return fmt.Errorf("%q: %s", e.Field[strings.LastIndexByte(e.Field, '.')+1:], cause)
}

var (
	kindWords = map[reflect.Kind]string{
		reflect.Bool: "true or false", reflect.String: "text", reflect.Float32: "a number", reflect.Float64: "a number",
		reflect.Slice: "a list", reflect.Array: "a list", reflect.Struct: "an object", reflect.Map: "an object",
	}
	valueWords = map[string]string{
		"bool": "true or false", "string": "text", "number": "a number", "array": "a list", "object": "an object",
	}
)
