package tool

// Option is one item of the options bar. Tools may share one.
type Option struct {
	Label   string
	Control Control
	// Shown, if set, says whether the option applies now.
	Shown func(*Controller) bool
}

// Control is one of the types below, which the window turns into widgets.
type Control interface{ control() }

// Check is a box to tick.
type Check struct{ Value Binding[bool] }

// Number is a field for a number within a range.
type Number struct {
	Value    Binding[float64]
	Min, Max float64
	Whole    bool
	// Live makes each keystroke a change. It is for a value that is only previewed.
	Live bool
}

// Slider is a bar to drag for a whole number within a range.
type Slider struct {
	Value    Binding[float64]
	Min, Max float64
}

// Choice is one of a fixed list, by its index.
type Choice struct {
	Value  Binding[int]
	Titles []string
	// AsButtons shows all the titles side by side, and not in a menu.
	AsButtons bool
	// Width, if set, is that of the closed menu in points.
	Width float32
}

// NameMenu is one of some names that depend on the level. The option's label is its tooltip.
type NameMenu struct {
	Value Binding[string]
	Names func(*Controller) []string
}

// Buttons lists the IDs of actions, each to be shown by its icon. An empty ID is a divider.
type Buttons []string

// TextButton shows one action by the option's label.
type TextButton struct{ Action string }

// StampSlots is the buttons of the level's saved stamps.
type StampSlots struct{}

func (Check) control()      {}
func (Number) control()     {}
func (Slider) control()     {}
func (Choice) control()     {}
func (NameMenu) control()   {}
func (Buttons) control()    {}
func (TextButton) control() {}
func (StampSlots) control() {}
