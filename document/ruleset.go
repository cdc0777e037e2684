package document

import (
	"errors"
	"fmt"
	"image"
	"iter"
)

// MaxRules is the most rules and groups that a set can hold.
const MaxRules = 1 << 13

// RuleSet brings rules into a level, and points them at a sheet.
type RuleSet struct {
	Node
	// Sheet is the ID of the [Sheet] that the rules take their tiles from.
	Sheet ID
	// Opaque lists, sorted, the tiles of that sheet that hide what is under them. As in
	// LDtk, a rule that draws one of them on its cell keeps later rules from it.
	Opaque []TileID
	// File, if set, is a rule file that levels share. Rules is then the level's copy of it:
	// the editor takes it from the file when that changes, and writes the file when it saves changed rules.
	File  Path
	Rules Rules
}

// Clone implements [Object].
func (s *RuleSet) Clone() Object { return shallow(s) }

// RuleSets lists the level's rule sets in order. The caller must not write to the list.
func (l *Level) RuleSets() []*RuleSet { return l.resources().ruleSets }

// Rules is the content of a rule set, or of a rule file. Earlier rules are tried first, and draw over later ones.
type Rules struct {
	Groups      []RuleGroup
	ValueGroups []ValueGroup
	// StampShift moves every stamp, in cells. It is the tile pivot of an LDtk layer.
	StampShift Vec2
	Extra      Extras
}

// RuleGroup is rules that are switched on and off together.
type RuleGroup struct {
	ID       int // see [Rule.ID]
	Name     string
	Disabled bool
	// Optional makes it apply only on layers that list it in [LayerRules.Optional].
	Optional bool
	// Biomes makes it apply only where the layer's [LayerRules.BiomeField] holds one
	// of them, or with AllBiomes all of them.
	Biomes    []string
	AllBiomes bool
	Rules     []Rule
	Extra     Extras
}

// ValueGroup lets one [Condition] ask for any of several values.
type ValueGroup struct {
	ID     uint32
	Name   string
	Values []uint32
}

// All yields every rule with its group, in order.
func (r *Rules) All() iter.Seq2[*RuleGroup, *Rule] {
	return func(yield func(*RuleGroup, *Rule) bool) {
		for g := range r.Groups {
			for i := range r.Groups[g].Rules {
				if !yield(&r.Groups[g], &r.Groups[g].Rules[i]) {
					return
				}
			}
		}
	}
}

// Check reports why a level would not admit r, or returns nil.
func (r *Rules) Check() error {
	count := len(r.Groups) + len(r.ValueGroups)
	for _, rule := range r.All() {
		count++
		if err := rule.Check(); err != nil {
			return fmt.Errorf("rule %d: %w", rule.ID, err)
		}
	}
	if count > MaxRules {
		return fmt.Errorf("it has %d rules and groups, and %d is the most", count, MaxRules)
	}
	if shift := r.StampShift; !(shift[0] >= 0 && shift[0] <= 1 && shift[1] >= 0 && shift[1] <= 1) {
		return errors.New("the shift of its stamps must be from 0 to 1")
	}
	return nil
}

// LayerRules makes a layer follow a value layer, cell for cell. A tile layer gets the tiles
// that the rules draw, and an object layer the objects that they place. Both are stored like
// any others, so whatever draws, plays or exports a level may ignore the rules.
type LayerRules struct {
	// Source is the value layer, and Set the [RuleSet].
	Source, Set ID
	Seed        int
	// Optional lists the IDs of the optional groups that apply.
	Optional []int
	// BiomeField names a field that holds a text or a list of texts. It is looked for on the
	// layer, then on its folders, then on the level. Without it, the biomes of groups do not count.
	BiomeField string
	// Mask, if set, is a tile layer. No rule is tried on a cell where that has a tile.
	Mask ID
	// Pinned lists the cells of an object layer whose objects the rules
	// leave alone. A tile layer has its pins in [Chunk.Pinned].
	Pinned []image.Point
}
