// Package check finds what is wrong with a level. A [Checker] follows change
// sets and looks again only at the objects that a change can affect.
package check

import (
	"cmp"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// Severity is how much a problem matters.
type Severity uint8

// The severities, the worst first.
const (
	Error   Severity = iota // the level will not work as it was made
	Warning                 // it works, but probably not as was meant
	Note                    // nothing is wrong yet
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// Rule names a kind of problem. Scripts rely on these words.
type Rule string

// The rules.
const (
	DeadEnd        Rule = "dead-end"
	UnknownPort    Rule = "unknown-port"
	MissingAsset   Rule = "missing-asset"
	LostTile       Rule = "lost-tile"
	NoStart        Rule = "no-start"
	StartInSolid   Rule = "start-in-solid"
	UnpairedPortal Rule = "unpaired-portal"
	BadValue       Rule = "bad-value"
	Conflict       Rule = "conflict"
	Terrain        Rule = "terrain"
	TileRule       Rule = "tile-rule"
	GameScript     Rule = "game-script"
	Reading        Rule = "reading"
)

// Problem is one thing that is wrong.
type Problem struct {
	Severity Severity
	Rule     Rule
	// Object is what to look at; it is zero for the level as a whole.
	Object  document.ID
	Message string
	Fix     Fix
	// Other is the second way, where the user must choose.
	Other Fix
	// Cells are the ranges to look at, where Object is a layer.
	Cells []image.Rectangle
	// Missing is set if the problem is that a reference or a wire leads nowhere.
	Missing *Link
}

// WithoutFixes returns the problem in a form that keeps no level in memory.
func (p Problem) WithoutFixes() Problem {
	p.Fix, p.Other = Fix{}, Fix{}
	return p
}

// Fix is the obvious way to mend a problem. Without a Title there is none.
type Fix struct {
	Title string
	// Step names the edit in the history, where Title would not say enough.
	Step string
	// Either Apply makes the edit, or the user must say where the file Locate is.
	Apply  func(*undo.Tx)
	Locate document.Path
	// Run, in place of both, does something that is no edit.
	Run func()
	// Tileset, if set, is the shared file that Apply edits in place of the level.
	Tileset document.Path
}

// Checker holds the problems of one level. It belongs to the level's goroutine.
type Checker struct {
	level   *document.Level
	assets  Assets
	context Context

	records map[document.ID]*record
	// holders says which objects have a key, and watchers whose findings depend on it.
	holders, watchers index[key]
	users             index[Asset]
	// classes is what each class name meant when it was last looked up.
	classes, types map[string]*document.Class
	// samples has the answers of [objectCheck.onePerClass] since the last change.
	samples map[string][]document.ID
	solids  solidIndex
	tiles   tileIndex
	found   map[document.ID][]Problem
	faults  map[Asset]error

	// pending sums up the changes that have not been looked at.
	pending         map[document.ID]document.ObjectChange
	classesChanged  bool
	tilesetsChanged bool
	// What is stale is filed, and then examined.
	unfiled, unexamined set

	list  []Problem
	fresh bool
}

// Context is what a checker cannot tell from the level.
type Context struct {
	// Warnings are those of the level's reader.
	Warnings []string
	// Part is set for a prefab, which needs no player start.
	Part bool
	// Folder holds the level's file. Paths in the records of a merge are relative to it.
	Folder document.Path
	// ShortPaths has messages name files relative to Folder.
	ShortPaths bool
}

// record is what the indexes hold of one object.
type record struct {
	holds, watches []key
	uses           []use
}

// New checks a level.
func New(level *document.Level, assets Assets, context Context) *Checker {
	c := &Checker{
		level: level, assets: assets, context: context, records: map[document.ID]*record{},
		holders: index[key]{}, watchers: index[key]{}, users: index[Asset]{}, classes: map[string]*document.Class{},
		found: map[document.ID][]Problem{}, faults: map[Asset]error{}, pending: map[document.ID]document.ObjectChange{},
		unfiled: set{}, unexamined: set{}, types: map[string]*document.Class{},
	}
	c.Update(level.Everything())
	return c
}

// SetContext replaces what the checker was told at the start.
func (c *Checker) SetContext(context Context) {
	c.fresh = c.fresh && context.Part == c.context.Part && context.Folder == c.context.Folder &&
		context.ShortPaths == c.context.ShortPaths && slices.Equal(context.Warnings, c.context.Warnings)
	c.context = context
}

// Update notes changes that have been applied to the level. They are looked at
// when the problems are next asked for, so a long drag costs one look.
func (c *Checker) Update(changes document.ChangeSet) {
	c.fresh = false
	c.samples = map[string][]document.ID{}
	c.classesChanged = c.classesChanged || changes.SharedClasses
	c.tilesetsChanged = c.tilesetsChanged || len(changes.SharedTilesets) > 0
	c.tiles.note(changes.Chunks)
	for _, change := range changes.Objects {
		if first, seen := c.pending[change.ID]; seen {
			change.Old = first.Old
		}
		c.pending[change.ID] = change
	}
}

// Advance does about so many objects' share of the work that [Checker.Problems]
// would do, and reports whether none is left. The level may change between calls.
func (c *Checker) Advance(steps int) (done bool) {
	if c.fresh {
		return true
	}
	steps = c.findStale(steps)
	if steps > 0 {
		steps = c.readTiles(steps)
	}
	// All are filed before any is examined, since a rule looks up the others.
	steps = drain(&c.unfiled, steps, func(id document.ID, _ struct{}) {
		c.reindex(id)
		c.unexamined[id] = struct{}{}
	})
	return drain(&c.unexamined, steps, func(id document.ID, _ struct{}) { c.checkObject(id) }) > 0
}

// drain takes so many entries out of a map and returns the steps that are left: if any, it is empty.
func drain[M ~map[K]V, K comparable, V any](entries *M, steps int, do func(K, V)) int {
	if len(*entries) == 0 {
		return steps
	}
	for key, value := range *entries {
		if steps <= 0 {
			return 0
		}
		delete(*entries, key)
		do(key, value)
		steps--
	}
	*entries = M{} // an emptied map keeps its size
	return steps
}

// findStale notes what has changed, and what depends on that. It returns the steps that are left.
func (c *Checker) findStale(steps int) int {
	stale, libraries := c.unfiled, false
	names := map[string]bool{}
	steps = drain(&c.pending, steps, func(_ document.ID, change document.ObjectChange) {
		stale[change.ID] = struct{}{}
		c.solids.swap(change.Old, change.New)
		if identityOf(change.Old) != identityOf(change.New) {
			stale.addAll(c.watchers[key{id: change.ID}])
			names[identityOf(change.Old).name] = true
			names[identityOf(change.New).name] = true
		}
		switch cmp.Or(change.New, change.Old).(type) {
		case *document.Class:
			c.classesChanged = true
		case *document.Settings:
			libraries = true
			stale.addAll(c.watchers[key{kind: bySettings}])
		}
	})
	for name := range names {
		stale.addAll(c.watchers[key{kind: byName, name: name}])
	}
	if libraries {
		c.AskAgain()
	}
	if steps <= 0 {
		return 0
	}
	if c.classesChanged {
		c.followTypes(stale)
		for name, was := range c.classes {
			if c.level.Class(name) != was {
				delete(c.classes, name)
				stale.addAll(c.watchers[key{kind: byClass, name: name}])
			}
		}
	}
	if c.tilesetsChanged {
		for _, sheet := range c.level.Sheets() {
			stale[sheet.ID] = struct{}{}
		}
	}
	for _, k := range c.followSheets() {
		stale.addAll(c.watchers[sheetKey(k)])
	}
	c.classesChanged, c.tilesetsChanged = false, false
	return steps
}

// identity is all that a rule reads of an object other than the one examined.
type identity struct {
	exists      bool
	name, class string
	tile        document.Cell // which gives the class, if none is stated
}

func identityOf(o document.Object) identity {
	if e, ok := o.(*document.Entity); ok {
		id := identity{exists: true, name: e.Name, class: e.Class}
		if e.Class == "" {
			id.tile = e.Sprite.Tile
		}
		return id
	}
	return identity{exists: o != nil}
}

// Problems lists all problems, the worst first. The caller must not write to the list.
func (c *Checker) Problems() []Problem {
	if c.fresh {
		return c.list
	}
	c.Advance(math.MaxInt)
	list := slices.Concat(c.missingAssets(), c.lostTiles(), c.starts(), c.portals(), c.overLimits(), c.ruleProblems(), c.scatterInPrefab())
	for _, found := range c.found {
		list = append(list, found...)
	}
	slices.SortStableFunc(list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), a.Object.Compare(b.Object))
	})
	for _, warning := range c.currentWarnings() {
		list = append(list, Problem{Severity: Warning, Rule: Reading, Message: c.shorten(warning)})
	}
	slices.SortStableFunc(list, func(a, b Problem) int { return cmp.Compare(a.Severity, b.Severity) })
	c.list, c.fresh = list, true
	return list
}

// Count returns how many of some problems have a severity.
func Count(problems []Problem, severity Severity) (n int) {
	for _, p := range problems {
		if p.Severity == severity {
			n++
		}
	}
	return n
}
