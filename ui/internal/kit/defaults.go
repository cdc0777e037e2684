package kit

import "strings"

// Default is what a number stands at while it has no value of its own.
type Default struct {
	// Text returns what to show meanwhile, such as "default (52)", and "" while the number has its own value.
	Text func() string
	// Value, if set, is where the up and down arrows start from meanwhile.
	Value func() float64
	// Restore is run when the user empties the field. Without it the number is set to 0.
	Restore func()
}

// DefaultText returns the words for a number that is left at its default.
func DefaultText(v float64) string { return "default (" + FormatNumber(v) + ")" }

// ZeroIs returns the default of a number whose 0 stands for what usual gives.
func ZeroIs(value Binding[float64], usual func() float64) Default {
	return Default{Value: usual, Text: func() string {
		if v, uniform := value.Get(); v == 0 && uniform {
			return DefaultText(usual())
		}
		return ""
	}}
}

// NumberOr is [Kit.Number] for a number that may be left at a default, which then shows faintly in its place.
func (k *Kit) NumberOr(value Binding[float64], limits Range, d Default) *Field {
	f := k.Number(value, limits)
	own, valid := f.value, f.valid
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	f.placeholder = d.Text
	f.start = d.Value
	f.valid = func(text string) bool { return blank(text) || valid(text) }
	f.value = Binding[string]{
		Get: func() (string, bool) {
			if d.Text() != "" {
				return "", true
			}
			return own.Get()
		},
		Set: func(text string) {
			switch {
			case !blank(text):
				own.Set(text)
			case d.Restore != nil:
				d.Restore()
			default:
				value.Set(0)
			}
		},
	}
	return f
}

// placeholderText returns what shows while the field is empty.
func (f *Field) placeholderText() string {
	if f.placeholder != nil {
		return f.placeholder()
	}
	return f.Placeholder
}

// drawPlaceholder sets a default in smaller type where it would be cut short.
func (f *Field) drawPlaceholder(p *Pen, r Rect) {
	style, text := Style{Color: Faint}, f.placeholderText()
	if f.placeholder != nil {
		style.Color = Muted
		for _, size := range []float32{11, 10} {
			if style.Width(text) > r.W {
				style.Size = size
			}
		}
	}
	p.Text(r, text, style)
}
