package preset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Option describes one field of [Options]. Exactly one of Switch, Number and Choice is set.
type Option struct {
	// Flag is its name on the command line and in a project's file, and never changes.
	Flag string
	// Title labels it in the window, and Help follows the flag in the help of convert.
	Title, Help string

	Switch func(*Options) *bool
	Number *Number
	Choice *Choice
}

// Number is an option that is a number. A zero in its field stands for Usual.
type Number struct {
	Field           func(*Options) *float64
	Usual, Min, Max float64
	Whole           bool
}

// Value returns the number with its default filled in.
func (n *Number) Value(o *Options) float64 { return cmp.Or(*n.Field(o), n.Usual) }

// Set checks a number and stores it.
func (n *Number) Set(o *Options, v float64) error {
	switch {
	case !(v >= n.Min && v <= n.Max):
		return fmt.Errorf("it must be from %g to %g", n.Min, n.Max)
	case n.Whole && v != math.Trunc(v):
		return fmt.Errorf("it must be a whole number from %g to %g", n.Min, n.Max)
	case v == n.Usual:
		v = 0
	}
	*n.Field(o) = v
	return nil
}

// Choice is an option that is one of some words. The first is the default.
type Choice struct {
	Field  func(*Options) *uint8
	Words  []string
	Titles []string
}

// Parse sets the option from a text, as [Option.Text] writes it.
func (p *Option) Parse(o *Options, text string) error {
	switch {
	case p.Switch != nil:
		on, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("it must be true or false, not %q", text)
		}
		*p.Switch(o) = on
	case p.Number != nil:
		v, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return fmt.Errorf("%q is not a number", text)
		}
		return p.Number.Set(o, v)
	default:
		i := slices.Index(p.Choice.Words, strings.ToLower(text))
		if i < 0 {
			return fmt.Errorf("it must be one of %s", strings.Join(p.Choice.Words, ", "))
		}
		*p.Choice.Field(o) = uint8(i)
	}
	return nil
}

// Text returns the option's value.
func (p *Option) Text(o Options) string {
	switch {
	case p.Switch != nil:
		return strconv.FormatBool(*p.Switch(&o))
	case p.Number != nil:
		return strconv.FormatFloat(p.Number.Value(&o), 'g', -1, 64)
	}
	return p.Choice.Words[*p.Choice.Field(&o)]
}

// IsSet reports whether the option differs from its default.
func (p *Option) IsSet(o Options) bool { return p.Text(o) != p.Text(Options{}) }

// Outside lists the options that are set and are not among some others.
func (o Options) Outside(allowed []*Option) []*Option {
	return slices.DeleteFunc(All(), func(p *Option) bool { return !p.IsSet(o) || slices.Contains(allowed, p) })
}

// Only returns the options with all but some at their defaults.
func (o Options) Only(kept []*Option) (only Options) {
	for _, p := range kept {
		_ = p.Parse(&only, p.Text(o)) // a value that is out of range stays at its default
	}
	return only
}
