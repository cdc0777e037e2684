package behavior

import "regexp"

// Progress is what a game remembers apart from any room. It lasts across rooms, levels and
// saves, and all players share it. An assignment copies it.
type Progress struct {
	Variables Table `json:"variables,omitempty"`
	// Items has how many the players carry of each item, by its name.
	Items Table `json:"items,omitempty"`
}

// maxItemCount keeps counts exact as numbers.
const maxItemCount = 1 << 40

// IsZero reports whether it holds nothing.
func (p Progress) IsZero() bool { return len(p.Variables)+len(p.Items) == 0 }

// Set gives a variable a value. No value clears it.
func (p *Progress) Set(name string, value Data) { p.Variables = p.Variables.With(name, value) }

// Count returns how many of an item the players have.
func (p *Progress) Count(item string) int64 {
	return int64(min(max(p.Items.Get(item).Number(), 0), maxItemCount))
}

// Give adds items.
func (p *Progress) Give(item string, count int64) {
	p.setCount(item, p.Count(item)+min(max(count, 0), maxItemCount))
}

// Take removes items if there are that many, and reports whether there were.
func (p *Progress) Take(item string, count int64) bool {
	enough := p.Count(item) >= count
	if enough {
		p.setCount(item, p.Count(item)-max(count, 0))
	}
	return enough
}

func (p *Progress) setCount(item string, count int64) {
	var value Data
	if count > 0 {
		value = Number(float64(min(count, maxItemCount)))
	}
	p.Items = p.Items.With(item, value)
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// Expand replaces each {name} in a text with the variable of that name, or else with the count of that item.
func (p *Progress) Expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := match[1 : len(match)-1]
		if value := p.Variables.Get(name); value.kind != NoData {
			return Shorten(value.String())
		}
		return Number(float64(p.Count(name))).String()
	})
}
