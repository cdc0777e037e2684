package classes

import (
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// Convert returns v as a value of another kind, and whether it can be one. Text
// spells a switch as true, on, yes or a number; a vector as three numbers; and a
// colour as #rrggbb or as three numbers up to 1 or up to 255. As a reference, a
// text that is no UUID is the name of an entity, and stays in Text.
func Convert(v document.Value, kind document.ValueKind) (document.Value, bool) {
	if v.Kind == kind {
		return v, finite(v.Float, v.Vector[0], v.Vector[1], v.Vector[2])
	}
	text, ok := spell(v)
	out := document.Value{Kind: kind}
	if !ok {
		return out, false
	}
	switch kind {
	case document.TextValue:
		out.Text = text
	case document.FileValue:
		out.File = document.Path(text)
	case document.RefValue:
		var err error
		out.Ref, err = document.ParseID(text)
		if err != nil {
			out.Ref, out.Text = document.ID{}, text
		}
	case document.BoolValue, document.IntValue, document.FloatValue:
		return parseScalar(text, kind)
	case document.VectorValue:
		n := numbers(text)
		ok = copy(out.Vector[:], n) == 3
	case document.ColorValue:
		out.Color, ok = parseColor(text)
	case document.ListValue, document.RecordValue, document.PointValue, document.TileValue:
		ok = false
	}
	return out, ok
}

func boolValue(v bool) document.Value { return document.Value{Kind: document.BoolValue, Bool: v} }

func floatValue(v float64) document.Value { return document.Value{Kind: document.FloatValue, Float: v} }

func vectorValue(v document.Vec3) document.Value {
	return document.Value{Kind: document.VectorValue, Vector: v}
}

func spell(v document.Value) (string, bool) {
	switch v.Kind {
	case document.TextValue:
		return v.Text, true
	case document.BoolValue:
		return strconv.FormatBool(v.Bool), true
	case document.IntValue:
		return strconv.FormatInt(v.Int, 10), true
	case document.FloatValue:
		return strconv.FormatFloat(v.Float, 'g', -1, 64), true
	case document.FileValue:
		return string(v.File), true
	case document.ColorValue, document.VectorValue, document.RefValue, document.ListValue, document.RecordValue,
		document.PointValue, document.TileValue:
		// These have no plain text.
	}
	return "", false
}

func parseScalar(text string, kind document.ValueKind) (document.Value, bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "on", "yes":
		text = "1"
	case "false", "off", "no":
		text = "0"
	}
	n := numbers(text)
	switch {
	case len(n) != 1:
		return document.Value{Kind: kind}, false
	case kind == document.BoolValue:
		return boolValue(n[0] != 0), true
	case kind == document.IntValue:
		return document.Value{Kind: kind, Int: int64(math.Round(min(max(n[0], -1e15), 1e15)))}, true
	}
	return floatValue(n[0]), true
}

func parseColor(text string) (document.Color, bool) {
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		v, err := strconv.ParseUint(digits, 16, 32)
		return behavior.RGB(uint32(v)), err == nil && len(digits) == 6
	}
	n := numbers(text)
	if len(n) < 3 {
		return document.Color{}, false
	}
	scale := 1.0
	if max(n[0], n[1], n[2]) <= 1 {
		scale = 255
	}
	channel := func(i int) uint8 { return uint8(math.Round(min(max(n[i]*scale, 0), 255))) }
	return document.Color{R: channel(0), G: channel(1), B: channel(2), A: 255}, true
}

// numbers returns the finite numbers that text lists, or nil if it holds anything else.
func numbers(text string) (out []float64) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		n, err := strconv.ParseFloat(word, 64)
		if err != nil || !finite(n) {
			return nil
		}
		out = append(out, n)
	}
	return out
}

func finite(all ...float64) bool {
	for _, v := range all {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}
