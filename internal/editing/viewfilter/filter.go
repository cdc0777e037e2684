// Package viewfilter says which entities, brushes and patches the views leave out: by
// built-in categories such as triggers, and by patterns of classes and materials.
// It only reads the level.
package viewfilter

import (
	"slices"
	"strings"
)

// Category is a built-in kind of object. Its text is stored in the user's settings.
type Category string

// The categories.
const (
	Triggers      Category = "triggers"
	Clip          Category = "clip"
	Hints         Category = "hints"
	Detail        Category = "detail"
	Liquids       Category = "liquids"
	Sky           Category = "sky"
	Patches       Category = "patches"
	World         Category = "world"
	Lights        Category = "lights"
	PointEntities Category = "point-entities"
	BrushEntities Category = "brush-entities"
)

// Categories lists them in the order of the menu.
func Categories() []Category {
	return []Category{Triggers, Clip, Hints, Detail, Liquids, Sky, Patches, World, Lights, PointEntities, BrushEntities}
}

// Words names the category within a sentence.
func (c Category) Words() string {
	if c == World {
		return "world brushes"
	}
	return strings.ReplaceAll(string(c), "-", " ")
}

// Filter is what is hidden. The zero Filter hides nothing.
type Filter struct {
	Categories []Category `json:"categories,omitempty"`
	// Classes and Materials are patterns, in which * stands for any text and ? for one letter.
	Classes   []string `json:"classes,omitempty"`
	Materials []string `json:"materials,omitempty"`
}

// Set is a filter that the user has saved under a name.
type Set struct {
	Name string `json:"name"`
	Filter
}

// Empty reports whether the filter hides nothing.
func (f Filter) Empty() bool { return len(f.Categories)+len(f.Classes)+len(f.Materials) == 0 }

// Equal reports whether two filters have the same categories and patterns.
func (f Filter) Equal(other Filter) bool {
	return slices.Equal(f.Categories, other.Categories) && slices.Equal(f.Classes, other.Classes) &&
		slices.Equal(f.Materials, other.Materials)
}

// Hides reports whether the filter has a category.
func (f Filter) Hides(c Category) bool { return slices.Contains(f.Categories, c) }

// With returns the filter with or without a category.
func (f Filter) With(category Category, hidden bool) Filter {
	f.Categories = slices.DeleteFunc(Categories(), func(c Category) bool {
		if c == category {
			return !hidden
		}
		return !f.Hides(c)
	})
	return f
}

// String lists what is hidden, for the user.
func (f Filter) String() string {
	var words []string
	for _, c := range f.Categories {
		words = append(words, c.Words())
	}
	return strings.Join(slices.Concat(words, f.Classes, f.Materials), ", ")
}

// ParsePatterns splits what the user has typed at its commas.
func ParsePatterns(text string) (patterns []string) {
	for pattern := range strings.SplitSeq(text, ",") {
		pattern = strings.TrimSpace(pattern)
		if pattern != "" {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
