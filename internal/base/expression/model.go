package expression

import (
	"math"
	"slices"
	"strings"

	"fio-editor/document"
)

// ModelKey is the key of a class's extra that holds the text of its model().
const ModelKey = "fgd:model"

// The limits of what a model() chooses.
const (
	maxIndex           = 1 << 16
	minScale, maxScale = 1e-4, 1e4
)

// Model is what a model() chooses for an entity.
type Model struct {
	Path        string // empty if it chooses none
	Skin, Frame int
	Scale       document.Vec3 // zero if none is given
}

// ParseModel reads what stands between the brackets of a model(), in today's form or an old one.
func ParseModel(source string) (Expression, error) {
	e, err := Parse(source)
	if err == nil {
		return e, nil
	}
	p := newParser(source)
	cases := []Expression{p.oldCase()}
	for p.accept(",") {
		cases = append(cases, p.oldCase())
	}
	slices.Reverse(cases)
	if old, oldErr := p.finish(firstDefined(cases)); oldErr == nil {
		return old, nil
	}
	return nil, err
}

// oldCase takes `"path" skin frame key = value`, or `pathKey = "key" skinKey = "key" frameKey = "key"`.
func (p *parser) oldCase() Expression {
	members := map[string]Expression{}
	if p.token.kind != textToken {
		for p.token.kind == wordToken && strings.HasSuffix(p.token.text, "Key") {
			member := strings.TrimSuffix(p.next().text, "Key")
			p.expect("=")
			key := p.next().text
			members[member] = func(keys Keys) Value { return text(keys(key)) }
		}
		if members["path"] == nil {
			p.unexpected("a path")
		}
		return mapOf(members)
	}
	members["path"] = p.term()
	for _, member := range []string{"skin", "frame"} {
		if p.token.kind == wordToken && p.token.text[0] <= '9' {
			members[member] = p.term()
		}
	}
	chosen := mapOf(members)
	if p.token.kind != wordToken {
		return chosen
	}
	key := p.term()
	p.expect("=")
	wanted := p.term()
	return func(keys Keys) Value { return when(truth(compare(key(keys), wanted(keys)) == 0), chosen(keys)) }
}

// Model returns the model that a value stands for: a path, or a map of path, skin, frame and scale.
func (v Value) Model() Model {
	index := func(member string) int { return int(min(max(v.Map[member].whole(), 0), maxIndex)) }
	path := v.Text
	if v.Kind == Map {
		path = v.Map["path"].Text
	}
	return Model{
		Path: strings.ReplaceAll(strings.TrimPrefix(path, ":"), `\`, "/"),
		Skin: index("skin"), Frame: index("frame"), Scale: v.Map["scale"].scale(),
	}
}

// scale takes one number or a text of three. Of a list it takes the first item that is a scale.
func (v Value) scale() (scale document.Vec3) {
	for _, item := range v.List {
		if found := item.scale(); found != scale {
			return found
		}
	}
	words := strings.Fields(v.spelled())
	if len(words) != 1 && len(words) != len(scale) {
		return scale
	}
	for i := range scale {
		scale[i], _ = text(words[i%len(words)]).Float()
		if size := math.Abs(scale[i]); size < minScale || size > maxScale {
			return document.Vec3{}
		}
	}
	return scale
}
