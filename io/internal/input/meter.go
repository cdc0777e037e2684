package input

// ReadOptions adjusts the reading of a level. The zero value is right for most callers.
type ReadOptions struct {
	// Progress, if set, is told now and then what share is read, which never falls.
	// An error from it ends the reading.
	Progress func(done float64) error
	// OnPart, if set, is told of each other file that holds some of the level, such as a
	// template. With an error, that file could not be read and the level lacks its content.
	OnPart func(file string, err error)
}

// NotePart calls o.OnPart, if there is one.
func NotePart(o ReadOptions, file string, err error) {
	if o.OnPart != nil {
		o.OnPart(file, err)
	}
}

// Meter reports the progress of one part of a read. The zero Meter reports nothing.
type Meter struct {
	progress   *progress
	from, span float64
}

type progress struct {
	tell   func(float64) error
	told   float64
	silent int // calls since it was told
	err    error
}

// NewMeter returns the meter of a whole read.
func NewMeter(o ReadOptions) Meter {
	if o.Progress == nil {
		return Meter{}
	}
	return Meter{progress: &progress{tell: o.Progress}, span: 1}
}

// Part returns the meter of the work that lies between two shares of m's.
func (m Meter) Part(from, to float64) Meter {
	return Meter{m.progress, m.from + from*m.span, (to - from) * m.span}
}

// Nth returns the meter of one of n equal parts.
func (m Meter) Nth(i, n int) Meter { return m.Part(float64(i)/float64(n), float64(i+1)/float64(n)) }

// At notes that so much of the part is done. It is cheap enough for an inner
// loop. Once it has returned an error, it always does.
func (m Meter) At(done, total int) error {
	const leastStep, longestSilence = 0.002, 1024
	g := m.progress
	if g == nil {
		return nil
	}
	now := m.from + m.span*min(float64(done)/float64(max(total, 1)), 1)
	g.silent++
	if g.err == nil && (now >= g.told+leastStep || g.silent > longestSilence) {
		g.told, g.silent = max(g.told, now), 0
		g.err = g.tell(g.told)
	}
	return g.err
}
