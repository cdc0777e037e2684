package automap

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
)

// ruleLayers is the layers of a rule map, by what their names say.
type ruleLayers struct {
	inputs  []*inputIndex
	outputs []*outputIndex
	options []*document.Layer
	// inputRegions and outputRegions give the areas of the rules in the legacy form.
	inputRegions, outputRegions []*document.Layer
	count                       int
}

// legacy reports whether the rules have the meaning that they had before Tiled 1.9.
func (l *ruleLayers) legacy() bool { return len(l.inputRegions) > 0 }

// inputIndex is the input layers that must all match together.
type inputIndex struct {
	name string
	// byTarget is indexed as [RuleMap.inputs], as far as it reaches.
	byTarget [][]inputLayer
}

type inputLayer struct {
	*document.Layer
	not       bool
	autoEmpty bool
	// mask has the bits of a cell that are compared.
	mask document.Cell
}

// outputIndex is the output layers that are written together.
type outputIndex struct {
	name   string
	weight float64
	layers []outputLayer
}

type outputLayer struct {
	*document.Layer
	target int
	// fields are given to the target.
	fields document.Fields
}

func (c *compiler) sortLayers() error {
	for _, l := range c.level.Layers() {
		if strings.HasPrefix(l.Name, "//") || l.Kind != document.TileLayer && l.Kind != document.ObjectLayer {
			continue
		}
		c.layers.count++
		if err := c.sortLayer(l); err != nil {
			return fmt.Errorf("%s: %w", document.Describe(l), err)
		}
	}
	switch {
	case len(c.layers.inputs) == 0:
		return errors.New("it is no rule map: it has no layer named input_NAME or inputnot_NAME")
	case len(c.layers.outputs) == 0:
		return errors.New("it is no rule map: it has no layer named output_NAME")
	}
	return nil
}

func (c *compiler) sortLayer(l *document.Layer) error {
	role, target, hasTarget := strings.Cut(l.Name, "_")
	name := strings.ToLower(l.Name)
	isRegions := name == "regions" || name == "regions_input" || name == "regions_output"
	index, isInput := cutPrefixFold(role, "input")
	isInput = isInput && hasTarget
	if (isRegions || isInput) && l.Kind != document.TileLayer {
		return errors.New("it must be a tile layer")
	}
	if index, isOutput := cutPrefixFold(role, "output"); isOutput && hasTarget {
		return c.addOutput(l, index, target)
	}
	switch {
	case isInput:
		return c.addInput(l, index, target)
	case isRegions:
		if name != "regions_output" {
			c.layers.inputRegions = append(c.layers.inputRegions, l)
		}
		if name != "regions_input" {
			c.layers.outputRegions = append(c.layers.outputRegions, l)
		}
	case name == "rule_options" && l.Kind != document.ObjectLayer:
		return errors.New("it must be an object layer")
	case name == "rule_options":
		c.layers.options = append(c.layers.options, l)
	default:
		c.warnf("%s is ignored; name it input_NAME, inputnot_NAME or output_NAME, or start its name with //", document.Describe(l))
	}
	return nil
}

func cutPrefixFold(s, prefix string) (rest string, found bool) {
	if len(s) < len(prefix) || !strings.EqualFold(s[:len(prefix)], prefix) {
		return s, false
	}
	return s[len(prefix):], true
}

func (c *compiler) addInput(l *document.Layer, index, target string) error {
	in := inputLayer{Layer: l}
	index, in.not = cutPrefixFold(index, "not")
	var ignored document.Orient
	ignore := func(flip document.Orient) property {
		return func(v document.Value) error {
			if isTrue(v) {
				ignored |= flip
			}
			return nil
		}
	}
	_, err := readProperties(l.Fields, properties{
		"autoempty": flag(&in.autoEmpty), "strictempty": flag(&in.autoEmpty),
		"ignorehorizontalflip": ignore(document.FlipX), "ignoreverticalflip": ignore(document.FlipY),
		"ignorediagonalflip": ignore(document.FlipDiagonal), "ignorehexrotate120": ignore(document.Turn120),
	})
	in.mask = ^document.Cell(0).WithOrient(ignored)

	i := slices.IndexFunc(c.layers.inputs, func(x *inputIndex) bool { return x.name == index })
	if i < 0 {
		i = len(c.layers.inputs)
		c.layers.inputs = append(c.layers.inputs, &inputIndex{name: index})
	}
	to, t := c.layers.inputs[i], indexOrAdd(&c.inputs, target)
	for len(to.byTarget) <= t {
		to.byTarget = append(to.byTarget, nil)
	}
	to.byTarget[t] = append(to.byTarget[t], in)
	return err
}

func (c *compiler) addOutput(l *document.Layer, index, target string) error {
	i := slices.IndexFunc(c.layers.outputs, func(x *outputIndex) bool { return x.name == index })
	if i < 0 {
		i = len(c.layers.outputs)
		c.layers.outputs = append(c.layers.outputs, &outputIndex{name: index, weight: 1})
	}
	to := c.layers.outputs[i]
	others, err := readProperties(l.Fields, properties{"probability": number(&to.weight, 0, maxWeight)})
	to.layers = append(to.layers, outputLayer{l, indexOrAdd(&c.outputs, outputTarget{target, l.Kind}), others})
	return err
}

func indexOrAdd[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}
