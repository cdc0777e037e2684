package automap

import (
	"fmt"
	"image"
	"maps"
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
)

const (
	maxRadius = 256
	maxWeight = 1e12
)

// mapOptions hold for all rules of a map.
type mapOptions struct {
	deleteTiles, matchInOrder bool
	// outside lets inputs overhang the level. There they read empty cells, unless overflow or wrap is set.
	outside, overflow, wrap bool
	radius                  int
	// ignoreLock is the map's own, for deleteTiles.
	ignoreLock bool
}

// ruleOptions can differ from rule to rule.
type ruleOptions struct {
	probability                     float64
	disabled, ignoreLock, noOverlap bool
	mod, offset                     image.Point
}

// override is a rectangle that changes the options of the rules inside it.
type override struct {
	cells  image.Rectangle
	fields document.Fields
}

func (o *ruleOptions) properties() properties {
	const most = document.MaxCoordinate
	return properties{
		"probability": number(&o.probability, 0, maxWeight), "disabled": flag(&o.disabled), "ignorelock": flag(&o.ignoreLock),
		"nooverlappingoutput": flag(&o.noOverlap), "nooverlappingrules": flag(&o.noOverlap),
		"modx": number(&o.mod.X, 0, most), "mody": number(&o.mod.Y, 0, most),
		"offsetx": number(&o.offset.X, -most, most), "offsety": number(&o.offset.Y, -most, most),
	}
}

// readMapOptions returns the options of the rules that no rectangle overrides.
func (c *compiler) readMapOptions() (ruleOptions, error) {
	defaults, o := ruleOptions{probability: 1}, &c.options
	o.matchInOrder = c.layers.legacy()
	known := properties{
		"deletetiles": flag(&o.deleteTiles), "matchinorder": flag(&o.matchInOrder), "automappingradius": number(&o.radius, 0, maxRadius),
		"matchoutsidemap": flag(&o.outside), "overflowborder": flag(&o.overflow), "wrapborder": flag(&o.wrap),
	}
	maps.Copy(known, defaults.properties())
	unknown, err := readProperties(c.level.Settings().Fields, known)
	for _, f := range unknown {
		c.warnf("the map's property %q is no automapping option, and is ignored", f.Name)
	}
	o.outside = o.outside || o.overflow || o.wrap
	o.ignoreLock = defaults.ignoreLock
	return defaults, err
}

func (c *compiler) readOverrides() (list []override, err error) {
	const maxOverrides = 4096
	for _, l := range c.layers.options {
		for _, e := range entitiesOn(c.level, l) {
			if e.Shape.Kind != document.RectShape || e.Roll != 0 {
				c.warnf("%s on %s is ignored, since it is not an upright rectangle", document.Describe(e), document.Describe(l))
				continue
			}
			unknown, err := readProperties(e.Fields, new(ruleOptions).properties())
			if err != nil {
				return nil, fmt.Errorf("%s: %w", document.Describe(l), err)
			}
			for _, f := range unknown {
				c.warnf("the property %q on %s is no option of a rule, and is ignored", f.Name, document.Describe(l))
			}
			list = append(list, override{cellsUnder(c.level, l, e), e.Fields})
		}
	}
	if len(list) > maxOverrides {
		return nil, fmt.Errorf("it has more than %d rectangles of rule options", maxOverrides)
	}
	return list, nil
}

func optionsFor(rule image.Rectangle, o ruleOptions, overrides []override) ruleOptions {
	for _, x := range overrides {
		if rule.In(x.cells) {
			_, _ = readProperties(x.fields, o.properties()) // readOverrides has checked them
		}
	}
	o.mod = image.Pt(max(o.mod.X, 1), max(o.mod.Y, 1))
	return o
}

// property takes the value of one option, and properties has them by their names in small letters.
type (
	property   func(document.Value) error
	properties map[string]property
)

// readProperties returns the fields that are not among the known ones.
func readProperties(fields document.Fields, known properties) (others document.Fields, err error) {
	for _, f := range fields {
		take := known[strings.ToLower(f.Name)]
		if take == nil {
			others = append(others, f)
		} else if err := take(f.Value); err != nil {
			return nil, fmt.Errorf("the property %s %w", f.Name, err)
		}
	}
	return others, nil
}

// isTrue also reads text and numbers, since properties had no types in old maps.
func isTrue(v document.Value) bool {
	text := strings.ToLower(strings.TrimSpace(v.Text))
	return v.Bool || v.Int != 0 || v.Float != 0 || text != "" && text != "0" && text != "false"
}

func flag(to *bool) property {
	return func(v document.Value) error {
		*to = isTrue(v)
		return nil
	}
}

func number[T int | float64](to *T, least, most float64) property {
	return func(v document.Value) error {
		n := v.Float + float64(v.Int)
		if v.Kind != document.IntValue && v.Kind != document.FloatValue {
			var err error
			n, err = strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
			if err != nil {
				n = math.NaN()
			}
		}
		if !(n >= least && n <= most) {
			return fmt.Errorf("must be a number from %.0f to %.0f", least, most)
		}
		*to = T(n)
		return nil
	}
}
